#include "generator/kernel/data_path.hpp"

namespace kernelpin::kernel {

DataPath::DataPath(Builder& b, const Solution& solution, const Entry& entry, const WorkItem& work,
                   Accumulators& accumulators)
    : loaders{TileLoader(b, solution, solution.a(), entry, work), TileLoader(b, solution, solution.b(), entry, work)},
      b_(b), solution_(solution), accumulators_(accumulators),
      readers_{FragmentReader(b, solution, solution.a(), entry.threadId),
               FragmentReader(b, solution, solution.b(), entry.threadId)} {
    if (swapsRegisters()) {
        swapDistance_ = b.scalar(Op::SMovB32, {-solution.ldsBufferBytes});
    }
}

void DataPath::barrier() {
    // One wave's LDS accesses happen in order.
    b_.emit(solution_.threads > solution_.target->waveSize ? Op::SBarrier : Op::LdsFence);
}

void DataPath::publish(bool writesFollow) {
    barrier();
    if (!swapsRegisters()) {
        return;
    }
    for (const FragmentReader& reader : readers_) {
        reader.ldsAddresses().move(b_, Op::VAddU32, swapDistance_);
    }
    if (writesFollow) {
        for (const TileLoader& loader : loaders) {
            loader.ldsAddresses().move(b_, Op::VSubrevU32, swapDistance_);
        }
        b_.emit(Op::SSubU32, {swapDistance_, 0, swapDistance_});
    }
}

DataPath::Landings DataPath::newLandings() {
    return {readers_[0].newLanding(), readers_[1].newLanding()};
}

void DataPath::readGroup(const Landings& landings, int group, int buffer,
                         const std::function<void(int, int)>& beforeRead) {
    const int count = readers_[0].reads() + readers_[1].reads();
    int issued = 0;
    const auto read = [&](int side, int begin, int end) {
        for (int index = begin; index < end; ++index) {
            beforeRead(issued++, count);
            readers_[side].read(landings[side], index, group, buffer);
        }
    };
    read(1, 0, 1);
    read(0, 0, readers_[0].reads());
    read(1, 1, readers_[1].reads());
}

void DataPath::multiplyGroup(const Landings& landings, const BeforeUse& beforePack) {
    const int countA = solution_.a().waveTile;
    const int countB = solution_.b().waveTile;
    const auto a =
        readers_[0].fragments(landings[0], [&](int step, int index) { beforePack(step * countA * countB + index); });
    const auto b =
        readers_[1].fragments(landings[1], [&](int step, int index) { beforePack((step * countB + index) * countA); });
    for (int step = 0; step < solution_.stepsPerGroup(); ++step) {
        for (int indexB = 0; indexB < countB; ++indexB) {
            for (int indexA = 0; indexA < countA; ++indexA) {
                accumulators_.multiplyAdd(indexA, a[step][indexA], indexB, b[step][indexB]);
            }
        }
    }
}

} // namespace kernelpin::kernel
