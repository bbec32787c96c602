#include "generator/kernel/loop/byte_reader.hpp"

namespace kernelpin::kernel {

int ReadPlan::addTuple(const Solution& solution, int bytes, int pieceBytes,
                       const std::function<int(int, int)>& offsetOf) {
    const int tuple = static_cast<int>(tupleBytes.size());
    tupleBytes.push_back(bytes);
    for (int byte = 0; byte < bytes; byte += pieceBytes) {
        Read& read = reads.emplace_back(Read{tuple, byte, pieceBytes});
        for (int group = 0; group < solution.readGroups; ++group) {
            read.offsets.push_back(offsetOf(group, byte));
        }
    }
    return tuple;
}

ThreadMap mapOfBits(const Solution& solution, const std::function<int(int)>& weightOf) {
    ThreadMap map;
    for (int thread = 1; thread < solution.threads; thread *= 2) {
        map = map + ThreadMap::field(log2Of(thread), 2) * weightOf(thread);
    }
    return map;
}

ByteReader::ByteReader(const LoopContext& context, const InputTile& tile, ReadPlan plan)
    : b_(context.b), bytes_(tile), plan_(std::move(plan)) {
    bytes_.ldsType = DataType::I8;
    bytes_.kContiguousInLds = true;
    std::vector<TilePoint<int>> points;
    for (const ReadPlan::Read& read : plan_.reads) {
        for (const int offset : read.offsets) {
            points.push_back(pointOf(offset));
        }
    }
    constexpr std::array comments{"LDS read addresses of A", "LDS read addresses of B",
                                  "LDS read addresses of A's scales", "LDS read addresses of B's scales"};
    b_.comment(comments.at(static_cast<int>(tile.side) + (tile.holdsScales ? 2 : 0)));
    lds_.emplace(b_, context.solution, bytes_, context.entry.threadId, TilePoint<ThreadMap>{{}, plan_.ofThread}, points,
                 context.solution.ldsBuffers - 1);
}

FragmentReader::Landing ByteReader::newLanding() {
    Landing landing(plan_.tupleBytes.size());
    std::ranges::transform(plan_.tupleBytes, landing.begin(), [&](int bytes) { return b_.vgpr(registersFor(bytes)); });
    return landing;
}

void ByteReader::read(const Landing& landing, int index, int group, int buffer) {
    const ReadPlan::Read& read = plan_.reads[index];
    const Reg destination = landing[read.tuple].slice(read.firstByte / 4, registersFor(read.bytes));
    const Address address = lds_->of(pointOf(read.offsets[group]), buffer);
    if (plan_.op) {
        b_.emit(*plan_.op, {destination, address.base}).offset = address.offset;
    } else {
        readLds(b_, destination, read.bytes, address, bytes_.padding.alignment());
    }
}

FragmentReader::Fragments ByteReader::fragments(const Landing& landing, int /*group*/,
                                                const BeforePack& /*beforePack*/) {
    Fragments result;
    for (const std::vector<ReadPlan::Fragment>& step : plan_.fragments) {
        std::vector<Reg>& registers = result.emplace_back();
        for (const auto& [tuple, firstByte, bytes] : step) {
            registers.push_back(landing[tuple].slice(firstByte / 4, registersFor(bytes)));
        }
    }
    return result;
}

} // namespace kernelpin::kernel
