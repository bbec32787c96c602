// Trip t multiplies tile t, writes tile t + 1 to LDS and loads tile t + PrefetchGlobalRead. The warm-up does the loads
// and writes of the trips before the first; the drain is the same trip with the stages that have run out left off.
//
// A load straight to LDS has to wait until its buffer is free. A load straight to registers has to wait for the
// products that use them, and so is never more than one trip ahead.
#include "generator/kernel/loop/pipeline.hpp"

#include "generator/kernel/loop/trip_plan.hpp"

namespace kernelpin::kernel {
namespace {

using Loaders = std::vector<TileLoader*>;
using enum TileLoader::Destination;

int countLoads(const Loaders& loaders) {
    int count = 0;
    for (const TileLoader* loader : loaders) {
        count += loader->loads();
    }
    return count;
}

/// Loaders that are equally far ahead, and so step along K together.
class Walk {
public:
    Walk(Builder& b, Loaders loaders, Reg lastTrip, Reg firstTrip) : b_(b), loaders_(std::move(loaders)) {
        if (!loaders_.empty()) {
            untilWrap_ = b.scalar(Op::SSubU32, {lastTrip, firstTrip});
        }
    }

    void advance() {
        if (loaders_.empty()) {
            return;
        }
        b_.emit(Op::SSubU32, {untilWrap_, untilWrap_, 1});
        std::vector<Reg> steps(loaders_.size());
        std::ranges::transform(loaders_, steps.begin(), [](TileLoader* each) { return each->cursor().selectStep(); });
        for (std::size_t index = 0; index < steps.size(); ++index) {
            loaders_[index]->cursor().advance(steps[index]);
        }
    }

private:
    Builder& b_;
    Loaders loaders_;
    Reg untilWrap_; ///< Borrows when a staggered walk has to return to the start of K.
};

class Pipeline {
public:
    Pipeline(Builder& b, const Solution& solution, DataPath& path, Reg trips, Reg firstTrip, bool writesFollow)
        : b_(b), solution_(solution), path_(path), plan_(solution), staged_(path.loaders(Staging)),
          toLds_(path.loaders(Lds)), toFragments_(path.loaders(Fragments)),
          depth_(solution.parameters.prefetchGlobalRead),
          copies_(solution.parameters.expandPointerSwap || solution.parameters.alternateReadOrder ? 2 : 1),
          writesFollow_(writesFollow) {
        Loaders throughLds;
        for (TileLoader* loader : path.loaders()) {
            loader->beginTrips(firstTrip, trips);
            if (loader->destination() != Fragments) {
                throughLds.push_back(loader);
            }
        }
        tripsLeft_ = b.scalar(Op::SSubU32, {trips, 1});
        ldsWalk_.emplace(b, throughLds, tripsLeft_, firstTrip);
        fragmentWalk_.emplace(b, toFragments_, tripsLeft_, firstTrip);
        for (int index = 0; index < plan_.landings(); ++index) {
            landings_.push_back(path.newLandings());
        }
    }

    void emit(Label done) {
        std::vector<Label> drains(copies_);
        std::ranges::generate(drains, [&] { return depth_ == 0 ? done : b_.label("drain"); });
        const Label onlyTrip = depth_ == 2 ? b_.label("last_trip") : drains[0];
        if (depth_ > 0) {
            warmUp(onlyTrip);
            // The counter now holds the steady trips less one, so that its borrow ends the loop.
            b_.emit(Op::SSubU32, {tripsLeft_, tripsLeft_, depth_});
            b_.emit(Op::SCbranchScc1, {drains[0]});
        }

        // The copies of the loop need a drain each only where they use different buffers.
        const int drainCopies = solution_.parameters.expandPointerSwap ? copies_ : 1;
        const Label loop = b_.label("main_loop");
        b_.place(loop);
        for (int copy = 0; copy < copies_; ++copy) {
            trip(copy, depth_);
            b_.emit(Op::SSubU32, {tripsLeft_, tripsLeft_, 1});
            const bool isLast = copy + 1 == copies_;
            b_.emit(isLast ? Op::SCbranchScc0 : Op::SCbranchScc1, {isLast ? loop : drains[1 % drainCopies]});
        }

        for (int copy = 0; copy < drainCopies && depth_ > 0; ++copy) {
            if (copy > 0) {
                b_.emit(Op::SBranch, {done});
            }
            b_.place(drains[copy]);
            for (int ahead = depth_ - 1; ahead >= 0; --ahead) {
                const int parity = (copy + depth_ - 1 - ahead) % drainCopies;
                if (ahead == 0 && depth_ == 2 && parity == 0) {
                    b_.place(onlyTrip);
                }
                trip(parity, ahead);
            }
        }
    }

private:
    int bufferOf(int parity) const { return solution_.parameters.expandPointerSwap ? parity % 2 : 0; }

    void warmUp(Label onlyTrip) {
        b_.comment("Warm up");
        load(staged_, {}, 0);
        load(toLds_, {}, 0);
        ldsWalk_->advance();
        load(toFragments_, {}, 0);
        fragmentWalk_->advance();
        forEachLoad(staged_, {}, [](TileLoader& loader, int index) { loader.write(index, 0); });
        if (depth_ == 2) {
            // A path of its own for a single trip, so that no later code has to wait for loads that never happened.
            const Label several = b_.label("several_trips");
            b_.branchIf(Op::SCmpLgU32, tripsLeft_, 0, several);
            path_.publish(writesFollow_);
            readFirstGroups();
            b_.emit(Op::SBranch, {onlyTrip});
            b_.place(several);
            load(staged_, {}, 0);
            publishAndLoad(bufferOf(1), {});
        } else {
            path_.publish(true);
        }
        readFirstGroups();
    }

    void readFirstGroups() {
        for (int group = 0; group < plan_.groupsAhead(); ++group) {
            read(group, 0);
        }
    }

    /// One trip, even or odd, with `tilesAhead` more tiles known to follow it.
    void trip(int parity, int tilesAhead) {
        const int groups = solution_.readGroups;
        const int ahead = plan_.groupsAhead();
        const bool hasNext = tilesAhead > 0;
        position_ = 0;
        loadsBFirst_ = solution_.parameters.alternateReadOrder && parity == 1;
        b_.beginRegion();
        setPriority(plan_.matrixInstructions(), 0);
        if (depth_ == 0) {
            fetchThisTile();
        } else if (depth_ == 1 && hasNext) {
            loadNextTile(parity);
        }
        for (int group = 0; group < groups; ++group) {
            // A read that takes the registers of this very group has to follow its products.
            const int fetched = group + ahead;
            const bool readsFirst = ahead < plan_.landings();
            const auto readAhead = [&] {
                if (fetched == groups && hasNext) {
                    handOver(parity, tilesAhead == 2);
                }
                if (fetched < groups || hasNext) {
                    read(fetched, bufferOf(fetched < groups ? parity : parity + 1));
                }
            };
            if (readsFirst) {
                readAhead();
            }
            multiply(group, hasNext);
            if (!readsFirst) {
                readAhead();
            }
        }
        if (ahead == 0 && hasNext) {
            handOver(parity, tilesAhead == 2);
        }
        setPriority(0, 3);
        b_.endRegion();
    }

    /// Without a prefetch, a trip starts by waiting for its own tile.
    void fetchThisTile() {
        load(staged_, {}, 0);
        load(toFragments_, {}, 0);
        fragmentWalk_->advance();
        path_.barrier();
        load(toLds_, {}, 0);
        ldsWalk_->advance();
        forEachLoad(staged_, {}, [](TileLoader& loader, int index) { loader.write(index, 0); });
        path_.barrier();
        readFirstGroups();
    }

    /// With one LDS buffer, loads to it have to wait for the hand-over.
    bool loadsAtHandOver() const { return solution_.ldsBuffers == 1 && !toLds_.empty(); }

    void loadNextTile(int parity) {
        Loaders loaders = staged_;
        if (!loadsAtHandOver()) {
            loaders.insert(loaders.end(), toLds_.begin(), toLds_.end());
        }
        load(loaders, plan_.loads(countLoads(loaders)), bufferOf(parity + 1));
        if (!loadsAtHandOver()) {
            ldsWalk_->advance();
        }
    }

    /// Writes the next tile once this one has been read, and refills each staging register as it comes free.
    void handOver(int parity, bool reloads) {
        if (solution_.ldsBuffers == 1) {
            issueAt(plan_.bufferFree());
            path_.barrier();
        }
        if (loadsAtHandOver()) {
            load(toLds_, {plan_.bufferFree(), plan_.bufferFree()}, 0);
            ldsWalk_->advance();
        }
        const int count = countLoads(staged_);
        int reloaded = 0;
        forEachLoad(staged_, plan_.writes(count), [&](TileLoader& loader, int index) {
            loader.write(index, bufferOf(parity + 1));
            if (reloads) {
                issueAt(plan_.reloads(count).slotOf(reloaded++, count));
                loader.load(index, 0);
            }
        });
        if (reloads) {
            publishAndLoad(bufferOf(parity), plan_.loadsAfterPublish(countLoads(toLds_)));
        } else {
            issueAt(plan_.publish());
            path_.publish(writesFollow_ || depth_ == 1);
        }
    }

    /// With two prefetches, the barrier that publishes one tile frees `buffer` for the tile after it.
    void publishAndLoad(int buffer, Window window) {
        if (toLds_.empty()) {
            ldsWalk_->advance();
        }
        issueAt(window.begin);
        path_.publish(true);
        if (!toLds_.empty()) {
            load(toLds_, window, buffer);
            ldsWalk_->advance();
        }
    }

    void load(const Loaders& loaders, Window window, int buffer) {
        forEachLoad(loaders, window, [&](TileLoader& loader, int index) { loader.load(index, buffer); });
    }

    template <typename Action>
    void forEachLoad(Loaders loaders, Window window, Action action) {
        if (loadsBFirst_ != solution_.parameters.swapReadOrder) {
            std::ranges::reverse(loaders);
        }
        const int count = countLoads(loaders);
        int issued = 0;
        for (TileLoader* loader : loaders) {
            for (int index = 0; index < loader->loads(); ++index) {
                issueAt(window.slotOf(issued++, count));
                action(*loader, index);
            }
        }
    }

    void read(int group, int buffer) {
        const Window window = plan_.reads(group);
        if (solution_.readsAtUse) {
            // Registers that the drain shares with the loop would stay taken in between.
            landings_[group % landings_.size()] = path_.newLandings();
        }
        path_.readGroup(landings_[group % landings_.size()], group % solution_.readGroups, buffer,
                        [&](int index, int count) { issueForProduct(window.slotOf(index, count)); });
    }

    void multiply(int group, bool hasNext) {
        const int start = position_;
        path_.multiplyGroup(landings_[group % landings_.size()], group,
                            [&](int firstUse) { issueForProduct(plan_.pack(start, firstUse)); });
        position_ += plan_.matrixInstructions() / solution_.readGroups;
        if (!hasNext) {
            return;
        }
        issueAt(plan_.refill(start));
        for (TileLoader* loader : toFragments_) {
            const int perGroup = loader->loads() / solution_.readGroups;
            for (int index = 0; index < perGroup; ++index) {
                loader->load(group * perGroup + index, 0);
            }
        }
        if (group + 1 == solution_.readGroups) {
            fragmentWalk_->advance();
        }
    }

    /// The wave that is in its run of matrix instructions goes first, so that two waves fall out of step.
    void setPriority(int slot, int priority) {
        if (plan_.isOneRun()) {
            issueAt(slot);
            b_.emit(Op::SSetprio, {priority});
        }
    }

    void issueAt(int ideal) { b_.issueAt(plan_.request(ideal, position_)); }
    void issueForProduct(int ideal) { solution_.readsAtUse ? b_.issueLast() : issueAt(ideal); }

    Builder& b_;
    const Solution& solution_;
    DataPath& path_;
    TripPlan plan_;
    Loaders staged_;
    Loaders toLds_;
    Loaders toFragments_;
    int depth_;
    int copies_;
    bool writesFollow_;
    Reg tripsLeft_;
    std::optional<Walk> ldsWalk_;
    std::optional<Walk> fragmentWalk_;
    std::vector<DataPath::Landings> landings_;
    int position_ = 0; ///< Matrix instructions of this trip so far.
    bool loadsBFirst_ = false;
};

} // namespace

void emitPipeline(Builder& b, const Solution& solution, DataPath& path, Reg trips, Reg firstTrip, bool writesFollow,
                  Label done) {
    Pipeline(b, solution, path, trips, firstTrip, writesFollow).emit(done);
}

} // namespace kernelpin::kernel
