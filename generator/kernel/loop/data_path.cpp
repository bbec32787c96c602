#include "generator/kernel/loop/data_path.hpp"

#include "generator/kernel/loop/complex_fragments.hpp"

#include "generator/kernel/loop/bfloat16_split.hpp"
#include "generator/kernel/loop/cache_warmer.hpp"

namespace kernelpin::kernel {

DataPath::DataPath(const LoopContext& context, Accumulators& accumulators)
    : b_(context.b), solution_(context.solution), accumulators_(accumulators), sums_(context.sums),
      feeds_(makeFeeds(context)), warmers_(makeCacheWarmers(context)), ring_(b_, solution_, loaders()) {}

std::size_t DataPath::find(Side side, FeedRole role) const {
    const auto found =
        std::ranges::find_if(feeds_, [&](const Feed& feed) { return feed.side == side && feed.role == role; });
    return found - feeds_.begin();
}

std::vector<TileLoader*> DataPath::loaders() const {
    std::vector<TileLoader*> all(feeds_.size());
    std::ranges::transform(feeds_, all.begin(), [](const Feed& feed) { return feed.loader.get(); });
    std::erase(all, nullptr);
    for (const std::unique_ptr<TileLoader>& warmer : warmers_) {
        all.push_back(warmer.get());
    }
    return all;
}

std::vector<TileLoader*> DataPath::loaders(std::initializer_list<TileLoader::Destination> destinations) const {
    std::vector<TileLoader*> chosen = loaders();
    std::erase_if(
        chosen, [&](const TileLoader* loader) { return std::ranges::count(destinations, loader->destination()) == 0; });
    return chosen;
}

void DataPath::barrier() {
    // One wave has nobody to meet. The fence gives it the waits that its loads to LDS need.
    b_.emit(solution_.threads <= solution_.target->waveSize || solution_.ldsBufferBytes == 0 ? Op::LdsFence
                                                                                             : Op::SBarrier);
}

void DataPath::publish() {
    barrier();
    ring_.advanceReaders(feeds_);
}

DataPath::Landings DataPath::newLandings() {
    Landings landings(feeds_.size());
    std::ranges::transform(feeds_, landings.begin(), [](const Feed& feed) { return feed.reader->newLanding(); });
    return landings;
}

void DataPath::readGroup(const Landings& landings, int group, int buffer,
                         const std::function<void(int, int)>& beforeRead) {
    int count = 0;
    for (const Feed& feed : feeds_) {
        count += feed.reader->reads();
    }
    int issued = 0;
    const auto read = [&](std::size_t feed, int begin, int end) {
        FragmentReader& reader = *feeds_.at(feed).reader;
        for (int index = begin; index < std::min(end, reader.reads()); ++index) {
            beforeRead(issued++, count);
            reader.read(landings[feed], index, group, buffer);
        }
    };
    for (std::size_t feed = 0; feed < feeds_.size(); ++feed) {
        if (feeds_[feed].role != FeedRole::Elements) {
            read(feed, 0, count);
        }
    }
    // The products run along A first, with B's first fragment.
    read(find(Side::B, FeedRole::Elements), 0, 1);
    read(find(Side::A, FeedRole::Elements), 0, count);
    read(find(Side::B, FeedRole::Elements), 1, count);
}

void DataPath::multiplyPair(int indexA, int indexB, const std::function<Reg(Side, FeedRole)>& operand) {
    const Reg a = operand(Side::A, FeedRole::Elements);
    const Reg b = operand(Side::B, FeedRole::Elements);
    if (solution_.isMicroscaled()) {
        accumulators_.multiplyAdd(indexA, a, indexB, b,
                                  {operand(Side::A, FeedRole::Scales), operand(Side::B, FeedRole::Scales)});
    } else if (solution_.index) {
        accumulators_.multiplyAddSparse(indexA, a, indexB, b, operand(solution_.index->side, FeedRole::Index));
    } else if (solution_.problem.xf32ByBf16) {
        const Bfloat16Parts partsOfA(a, solution_.matrix->inputsPerLane());
        const Bfloat16Parts partsOfB(b, solution_.matrix->inputsPerLane());
        accumulators_.multiplyAdd(indexA, partsOfA.high, indexB, partsOfB.high);
        accumulators_.multiplyAdd(indexA, partsOfA.low, indexB, partsOfB.high);
        accumulators_.multiplyAdd(indexA, partsOfA.high, indexB, partsOfB.low);
    } else {
        accumulators_.multiplyAdd(indexA, a, indexB, b);
    }
}

void DataPath::multiplyGroup(const Landings& landings, int group, const BeforeUse& beforePack) {
    const int countA = solution_.a().waveTile;
    const int countB = solution_.b().waveTile;
    const auto beforePair = [&](int step, int pair) {
        beforePack((step * countA * countB + pair) * solution_.productsPerPair());
    };
    std::vector<FragmentReader::Fragments> operands(feeds_.size());
    for (std::size_t feed = 0; feed < feeds_.size(); ++feed) {
        const bool isOfA = feeds_[feed].side == Side::A;
        operands[feed] = feeds_[feed].reader->fragments(
            landings[feed], group, [&](int step, int index) { beforePair(step, isOfA ? index : index * countA); });
    }
    // The fragments of the side that runs fastest are all in use at once.
    const bool bRunsFastest = solution_.readsAtUse && countB < countA;
    ComplexFragments complex(b_, solution_);
    for (int step = 0; step < solution_.stepsPerGroup(); ++step) {
        for (int index = 0; index < countA * countB; ++index) {
            const int indexA = bRunsFastest ? index / countB : index % countA;
            const int indexB = bRunsFastest ? index % countB : index / countA;
            const auto operand = [&](Side side, FeedRole role) {
                return operands.at(find(side, role))[step][side == Side::A ? indexA : indexB];
            };
            if (sums_ != nullptr && (sums_->side() == Side::A ? indexB : indexA) == 0) {
                beforePair(step, index);
                const int registers = registersFor(solution_.matrix->inputsPerLane() * solution_.inputBytes());
                sums_->add(sums_->side() == Side::A ? indexA : indexB,
                           operand(sums_->side(), FeedRole::Elements).slice(0, registers));
            }
            if (solution_.isComplex()) {
                beforePair(step, index);
                const ComplexFragment a = complex.partsOf(Side::A, operand(Side::A, FeedRole::Elements));
                accumulators_.multiplyAdd(indexA, a, indexB,
                                          complex.partsOf(Side::B, operand(Side::B, FeedRole::Elements)));
            } else {
                multiplyPair(indexA, indexB, operand);
            }
        }
    }
}

} // namespace kernelpin::kernel
