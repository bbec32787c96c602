#include "generator/kernel/loop/data_path.hpp"

namespace kernelpin::kernel {

DataPath::DataPath(const LoopContext& context, Accumulators& accumulators)
    : b_(context.b), solution_(context.solution), accumulators_(accumulators), sums_(context.sums),
      feeds_(makeFeeds(context)), ring_(b_, solution_, loaders()) {}

std::size_t DataPath::find(Side side, FeedRole role) const {
    const auto found =
        std::ranges::find_if(feeds_, [&](const Feed& feed) { return feed.side == side && feed.role == role; });
    return found - feeds_.begin();
}

std::vector<TileLoader*> DataPath::loaders() const {
    std::vector<TileLoader*> all(feeds_.size());
    std::ranges::transform(feeds_, all.begin(), [](const Feed& feed) { return feed.loader.get(); });
    std::erase(all, nullptr);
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

void DataPath::multiplyGroup(const Landings& landings, int group, const BeforeUse& beforePack) {
    const int countA = solution_.a().waveTile;
    const int countB = solution_.b().waveTile;
    std::vector<FragmentReader::Fragments> operands(feeds_.size());
    for (std::size_t feed = 0; feed < feeds_.size(); ++feed) {
        const bool isOfA = feeds_[feed].side == Side::A;
        operands[feed] = feeds_[feed].reader->fragments(landings[feed], group, [&](int step, int index) {
            beforePack(step * countA * countB + (isOfA ? index : index * countA));
        });
    }
    // The fragments of the side that runs fastest are all in use at once.
    const bool bRunsFastest = solution_.readsAtUse && countB < countA;
    for (int step = 0; step < solution_.stepsPerGroup(); ++step) {
        for (int index = 0; index < countA * countB; ++index) {
            const int indexA = bRunsFastest ? index / countB : index % countA;
            const int indexB = bRunsFastest ? index % countB : index / countA;
            const auto operand = [&](Side side, FeedRole role) {
                return operands.at(find(side, role))[step][side == Side::A ? indexA : indexB];
            };
            const Reg a = operand(Side::A, FeedRole::Elements);
            const Reg b = operand(Side::B, FeedRole::Elements);
            if (sums_ != nullptr && (sums_->side() == Side::A ? indexB : indexA) == 0) {
                beforePack(step * countA * countB + index);
                sums_->add(sums_->side() == Side::A ? indexA : indexB, operand(sums_->side(), FeedRole::Elements));
            }
            if (solution_.isMicroscaled()) {
                accumulators_.multiplyAdd(indexA, a, indexB, b,
                                          {operand(Side::A, FeedRole::Scales), operand(Side::B, FeedRole::Scales)});
            } else {
                accumulators_.multiplyAdd(indexA, a, indexB, b);
            }
        }
    }
}

} // namespace kernelpin::kernel
