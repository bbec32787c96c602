#include "generator/kernel/loop/trip_cursor.hpp"

#include "generator/kernel/scalar_math.hpp"

namespace kernelpin::kernel {

TripCursor::TripCursor(Builder& b, const DepthWalk& walk, Reg address, Reg origin, Operand tripBytes)
    : b_(b), walk_(walk), address_(address), origin_(origin), tripBytes_(tripBytes) {
    if (walk.stride) {
        step_ = multiplyWide(b, *walk.stride, tripBytes);
    } else {
        step_ = b.sgpr(2);
        b.emit(Op::SMovB32, {step_[0], tripBytes});
        b.emit(Op::SMovB32, {step_[1], 0});
        tripBytes_ = step_[0];
    }
}

Reg TripCursor::strided(Reg trips) {
    return walk_.stride ? b_.scalar(Op::SMulI32, {trips, *walk_.stride}) : trips;
}

Reg TripCursor::distanceTo(Reg trip) {
    const Reg fromFirst = strided(trip);
    return multiplyWide(b_, walk_.first ? b_.scalar(Op::SAddU32, {fromFirst, *walk_.first}) : fromFirst, tripBytes_);
}

void TripCursor::moveTo(Reg trip) {
    const Reg distance = distanceTo(trip);
    b_.emit(Op::SAddU32, {address_[0], origin_[0], distance[0]});
    b_.emit(Op::SAddcU32, {address_[1], origin_[1], distance[1]});
}

void TripCursor::moveToOrigin() {
    b_.emit(Op::SMovB32, {address_[0], origin_[0]});
    b_.emit(Op::SMovB32, {address_[1], origin_[1]});
}

void TripCursor::beginWalk(Reg firstTrip, Reg trips) {
    moveTo(firstTrip);
    wrap_ = multiplyWide(b_, strided(trips), tripBytes_);
    b_.emit(Op::SSubU32, {wrap_[0], step_[0], wrap_[0]});
    b_.emit(Op::SSubbU32, {wrap_[1], walk_.stride ? Operand(step_[1]) : 0, wrap_[1]});
}

Reg TripCursor::selectStep() {
    return b_.scalar(Op::SCselectB64, {wrap_, step_}, 2);
}

void TripCursor::advance(Reg step) {
    addWide(b_, address_, step[0], step[1]);
}

} // namespace kernelpin::kernel
