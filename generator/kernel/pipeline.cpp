// Trip t multiplies tile t, writes tile t + 1 to LDS and loads tile t + PrefetchGlobalRead. The warm-up does the loads
// and writes of the trips before the first; the drain is the same trip with the stages that have run out left off.
#include "generator/kernel/pipeline.hpp"

#include "generator/kernel/trip_plan.hpp"

namespace kernelpin::kernel {
namespace {

class Pipeline {
public:
    Pipeline(Builder& b, const Solution& solution, DataPath& path, Reg trips, Reg firstTrip, bool writesFollow)
        : b_(b), solution_(solution), path_(path), plan_(solution), depth_(solution.parameters.prefetchGlobalRead),
          copies_(solution.parameters.expandPointerSwap ? 2 : 1), writesFollow_(writesFollow) {
        for (TileLoader& loader : path.loaders) {
            loader.beginTrips(firstTrip, trips);
        }
        tripsLeft_ = b.scalar(Op::SSubU32, {trips, 1});
        untilWrap_ = b.scalar(Op::SSubU32, {tripsLeft_, firstTrip});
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

        const Label loop = b_.label("main_loop");
        b_.place(loop);
        for (int copy = 0; copy < copies_; ++copy) {
            trip(copy, depth_);
            b_.emit(Op::SSubU32, {tripsLeft_, tripsLeft_, 1});
            const bool isLast = copy + 1 == copies_;
            b_.emit(isLast ? Op::SCbranchScc0 : Op::SCbranchScc1, {isLast ? loop : drains[copy + 1]});
        }

        for (int copy = 0; copy < copies_ && depth_ > 0; ++copy) {
            if (copy > 0) {
                b_.emit(Op::SBranch, {done});
            }
            b_.place(drains[copy]);
            for (int ahead = depth_ - 1; ahead >= 0; --ahead) {
                const int buffer = (copy + depth_ - 1 - ahead) % copies_;
                if (ahead == 0 && depth_ == 2 && buffer == 0) {
                    b_.place(onlyTrip);
                }
                trip(buffer, ahead);
            }
        }
    }

private:
    void warmUp(Label onlyTrip) {
        b_.comment("Warm up");
        loadTile({});
        forEachVector({}, [](TileLoader& loader, int vector) { loader.write(vector, 0); });
        if (depth_ == 2) {
            // A path of its own for a single trip, so that no later code has to wait for loads that never happened.
            const Label several = b_.label("several_trips");
            b_.branchIf(Op::SCmpLgU32, tripsLeft_, 0, several);
            path_.publish(writesFollow_);
            readFirstGroups();
            b_.emit(Op::SBranch, {onlyTrip});
            b_.place(several);
            loadTile({});
        }
        path_.publish(true);
        readFirstGroups();
    }

    void loadTile(Window window) {
        forEachVector(window, [](TileLoader& loader, int vector) { loader.load(vector); });
        advance();
    }

    void readFirstGroups() {
        for (int group = 0; group < plan_.groupsAhead(); ++group) {
            read(group, 0);
        }
    }

    /// One trip on the tile in `buffer`, with `tilesAhead` more tiles known to follow it.
    void trip(int buffer, int tilesAhead) {
        const int groups = solution_.readGroups;
        const int ahead = plan_.groupsAhead();
        const int nextBuffer = (buffer + 1) % copies_;
        const bool hasNext = tilesAhead > 0;
        position_ = 0;
        b_.beginRegion();
        setPriority(plan_.matrixInstructions(), 0);
        if (depth_ == 0) {
            fetchThisTile();
        } else if (depth_ == 1 && hasNext) {
            loadTile(plan_.loads());
        }
        for (int group = 0; group < groups; ++group) {
            // A read that takes the registers of this very group has to follow its products.
            const int fetched = group + ahead;
            const bool readsFirst = ahead < plan_.landings();
            const auto readAhead = [&] {
                if (fetched == groups && hasNext) {
                    handOver(nextBuffer, tilesAhead == 2);
                }
                if (fetched < groups || hasNext) {
                    read(fetched, fetched < groups ? buffer : nextBuffer);
                }
            };
            if (readsFirst) {
                readAhead();
            }
            multiply(group);
            if (!readsFirst) {
                readAhead();
            }
        }
        if (ahead == 0 && hasNext) {
            handOver(nextBuffer, tilesAhead == 2);
        }
        setPriority(0, 3);
        b_.endRegion();
    }

    /// Without a prefetch, a trip starts by waiting for its own tile.
    void fetchThisTile() {
        loadTile({});
        path_.barrier();
        forEachVector({}, [](TileLoader& loader, int vector) { loader.write(vector, 0); });
        path_.barrier();
        readFirstGroups();
    }

    /// Writes the next tile once this one has been read, and refills each staging register as it comes free.
    void handOver(int buffer, bool reloads) {
        if (solution_.ldsBuffers == 1) {
            issueAt(plan_.bufferFree());
            path_.barrier();
        }
        forEachVector(plan_.writes(), [&](TileLoader& loader, int vector) {
            loader.write(vector, buffer);
            if (reloads) {
                loader.load(vector);
            }
        });
        if (reloads) {
            advance();
        }
        issueAt(plan_.publish());
        path_.publish(writesFollow_ || reloads || depth_ == 1);
    }

    template <typename Action>
    void forEachVector(Window window, Action action) {
        const int count = path_.loaders[0].vectors() + path_.loaders[1].vectors();
        int index = 0;
        for (TileLoader& loader : path_.loaders) {
            for (int vector = 0; vector < loader.vectors(); ++vector) {
                issueAt(window.slotOf(index++, count));
                action(loader, vector);
            }
        }
    }

    void advance() {
        b_.emit(Op::SSubU32, {untilWrap_, untilWrap_, 1});
        const std::array steps{path_.loaders[0].selectStep(), path_.loaders[1].selectStep()};
        path_.loaders[0].advance(steps[0]);
        path_.loaders[1].advance(steps[1]);
    }

    void read(int group, int buffer) {
        const Window window = plan_.reads(group);
        path_.readGroup(landings_[group % landings_.size()], group % solution_.readGroups, buffer,
                        [&](int index, int count) { issueAt(window.slotOf(index, count)); });
    }

    void multiply(int group) {
        path_.multiplyGroup(landings_[group % landings_.size()],
                            [&](int firstUse) { issueAt(plan_.pack(position_, firstUse)); });
        position_ += plan_.matrixInstructions() / solution_.readGroups;
    }

    /// The wave that is in its run of matrix instructions goes first, so that two waves fall out of step.
    void setPriority(int slot, int priority) {
        if (plan_.isOneRun()) {
            issueAt(slot);
            b_.emit(Op::SSetprio, {priority});
        }
    }

    void issueAt(int ideal) { b_.issueAt(plan_.request(ideal, position_)); }

    Builder& b_;
    const Solution& solution_;
    DataPath& path_;
    TripPlan plan_;
    int depth_;
    int copies_;
    bool writesFollow_;
    Reg tripsLeft_;
    Reg untilWrap_; ///< Borrows when a staggered walk has to return to the start of K.
    std::vector<DataPath::Landings> landings_;
    int position_ = 0; ///< Matrix instructions of this trip so far.
};

} // namespace

void emitPipeline(Builder& b, const Solution& solution, DataPath& path, Reg trips, Reg firstTrip, bool writesFollow,
                  Label done) {
    Pipeline(b, solution, path, trips, firstTrip, writesFollow).emit(done);
}

} // namespace kernelpin::kernel
