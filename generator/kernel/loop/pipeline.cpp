// The stages of a trip, in their plain order and each with its lookahead. The sequencer makes the warm-up, the loop and
// the drain of them, and the trip plan says where among the products each would like to issue.
//
// A trip multiplies one tile, and hands over the next: it writes what was staged to LDS, and publishes the tile with a
// barrier. A load starts as soon as its destination is free.
#include "generator/kernel/loop/pipeline.hpp"

#include "generator/kernel/loop/sequencer.hpp"
#include "generator/kernel/loop/trip_plan.hpp"

namespace kernelpin::kernel {
namespace {

using Loaders = std::vector<TileLoader*>;
using Part = LoopStage::Part;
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

/// When a trip finds the LDS buffer free that it loads to.
enum class BufferFree {
    AtStart,   ///< There is a spare one, whose tile the last trip multiplied, or no load needs one.
    WhenRead,  ///< There is only one, and a barrier of its own says that every wave has read it.
    AtPublish, ///< The barrier that publishes the next tile also frees this tile's.
};

BufferFree whenBufferIsFree(const Solution& solution, const Lookahead& ahead) {
    if (ahead.handOver == 0) {
        return BufferFree::WhenRead;
    }
    if (solution.ldsBuffers > ahead.ldsLoad) {
        return BufferFree::AtStart;
    }
    if (ahead.ldsLoad > ahead.handOver) {
        return BufferFree::AtPublish;
    }
    return solution.loadsToLds() ? BufferFree::WhenRead : BufferFree::AtStart;
}

class Pipeline {
public:
    Pipeline(Builder& b, const Solution& solution, DataPath& path, Reg trips, Reg firstTrip, bool writesFollow)
        : b_(b), solution_(solution), path_(path), ahead_(solution), plan_(solution),
          bufferFree_(whenBufferIsFree(solution, ahead_)), staged_(path.loaders({Staging})),
          toLds_(path.loaders({Lds})), toFragments_(path.loaders({Fragments})), toCache_(path.loaders({Cache})),
          writesFollow_(writesFollow) {
        for (TileLoader* loader : path.loaders({Staging, Lds, Fragments})) {
            loader->beginTrips(firstTrip, trips);
        }
        lastTrip_ = b.scalar(Op::SSubU32, {trips, 1});
        ldsWalk_.emplace(b, sharesWalk() ? path.loaders({Staging, Lds}) : toLds_, lastTrip_, firstTrip);
        stagedWalk_.emplace(b, sharesWalk() ? Loaders{} : staged_, lastTrip_, firstTrip);
        fragmentWalk_.emplace(b, toFragments_, lastTrip_, firstTrip);
        if (!toCache_.empty()) {
            beginWarming(trips, firstTrip);
        }
        for (int index = 0; index < plan_.landings(); ++index) {
            landings_.push_back(path.newLandings());
        }
    }

    void emit(Label done) {
        addTrip();
        // The copies of the loop need a drain each only where they use different buffers.
        const config::Parameters& parameters = solution_.parameters;
        const int drains = parameters.expandPointerSwap ? 2 : 1;
        emitSequence(b_, stages_, {parameters.alternateReadOrder ? 2 : drains, drains}, lastTrip_, done);
    }

private:
    void add(int lookahead, std::function<void(const Turn&)> emit, Part part = Part::Everywhere) {
        stages_.push_back({lookahead, std::move(emit), part});
    }

    /// The walk that warms the cache starts ahead of the others. Once it is past the end, it wraps around as a
    /// staggered one does, and so stays inside the tensors.
    void beginWarming(Reg trips, Reg firstTrip) {
        const Reg ahead = b_.scalar(Op::SAddU32, {firstTrip, ahead_.ldsLoad + solution_.parameters.prefetchGl2});
        const Reg wrapped = b_.scalar(Op::SMinU32, {ahead, b_.scalar(Op::SSubU32, {ahead, trips})});
        const Reg start = b_.scalar(Op::SMinU32, {wrapped, lastTrip_});
        for (TileLoader* loader : toCache_) {
            loader->beginTrips(start, trips);
        }
        cacheWalk_.emplace(b_, toCache_, lastTrip_, start);
    }

    void warmCache() {
        forEachLoad(toCache_, plan_.loads(countLoads(toCache_)),
                    [](TileLoader& loader, int index) { loader.load(index, 0); });
        cacheWalk_->advance();
    }

    void addTrip() {
        add(0, [this](const Turn& turn) { beginTrip(turn); });
        addFirstLoads();
        const int groups = solution_.readGroups;
        const int groupsAhead = plan_.groupsAhead();
        if (ahead_.handOver == 0) {
            // The trip starts by waiting for its own tile.
            add(ahead_.fragmentLoad, [this](const Turn&) { loadFragments(); });
            addHandOver();
            for (int group = 0; group < groupsAhead; ++group) {
                addReads(group);
            }
        }
        // A read that takes the registers of this very group has to follow its products.
        const bool readsFirst = groupsAhead < plan_.landings();
        for (int group = 0; group < groups; ++group) {
            if (readsFirst) {
                addReads(group + groupsAhead);
            }
            addProducts(group);
            if (!readsFirst) {
                addReads(group + groupsAhead);
            }
        }
        if (groupsAhead == 0 && ahead_.handOver > 0) {
            addHandOver();
        }
        if (cacheWalk_) {
            add(ahead_.ldsLoad, [this](const Turn&) { warmCache(); }, Part::Trips);
        }
        add(0, [this](const Turn&) { endTrip(); });
    }

    /// The loads whose destination is free when a trip starts. They share one stretch of it.
    void addFirstLoads() {
        const Loaders staged = ahead_.reloadsStaging() ? Loaders{} : staged_;
        const Loaders toLds = bufferFree_ == BufferFree::AtStart ? toLds_ : Loaders{};
        Loaders both = staged;
        both.insert(both.end(), toLds.begin(), toLds.end());
        if (both.empty()) {
            return;
        }
        const int lookahead = toLds.empty() ? ahead_.stagedLoad : ahead_.ldsLoad;
        add(lookahead, [=, this](const Turn& turn) { load(staged, {}, turn); }, Part::WarmUp);
        add(lookahead, [=, this](const Turn& turn) { load(toLds, {}, turn); }, Part::WarmUp);
        add(lookahead, [=, this](const Turn& turn) { load(both, plan_.loads(countLoads(both)), turn); }, Part::Trips);
        if (bufferFree_ == BufferFree::AtStart) {
            add(lookahead, [this](const Turn&) { ldsWalk_->advance(); });
        }
    }

    /// `group` counts on into the next tile, which is handed over before its first reads.
    void addReads(int group) {
        const int lookahead = group / solution_.readGroups;
        if (lookahead > ahead_.handOver) {
            return;
        }
        if (group == solution_.readGroups) {
            addHandOver();
        }
        add(lookahead, [=, this](const Turn& turn) { read(group, turn); });
    }

    void addProducts(int group) {
        add(0, [=, this](const Turn&) { multiply(group); });
        if (ahead_.fragmentLoad > 0) {
            add(ahead_.fragmentLoad, [=, this](const Turn&) { refillFragments(group); }, Part::Trips);
        }
    }

    void addHandOver() {
        if (solution_.ldsBuffers == 1) {
            add(ahead_.handOver, [this](const Turn&) { freeOnlyBuffer(); }, Part::Trips);
        }
        if (bufferFree_ == BufferFree::WhenRead) {
            addLdsLoads({plan_.bufferFree(), plan_.bufferFree()});
        }
        add(ahead_.fragmentLoad, [this](const Turn&) { loadFragments(); }, Part::WarmUp);
        add(ahead_.handOver, [this](const Turn& turn) { write(turn); });
        if (ahead_.reloadsStaging()) {
            add(ahead_.stagedLoad, [this](const Turn& turn) { load(staged_, {}, turn); }, Part::WarmUp);
            add(ahead_.stagedLoad, [this](const Turn&) { stagedWalk_->advance(); });
        }
        add(ahead_.handOver, [this](const Turn&) { publish(); });
        addBufferChanges();
        if (bufferFree_ == BufferFree::AtPublish) {
            addLdsLoads(plan_.loadsAfterPublish(countLoads(toLds_)));
        }
    }

    void addLdsLoads(Window window) {
        add(ahead_.ldsLoad, [=, this](const Turn& turn) {
            load(toLds_, window, turn);
            ldsWalk_->advance();
        });
    }

    /// At the barrier, each loader leaves the buffer of the last tile that it has filled. After the last tile of all,
    /// they therefore all stand at the buffer that the tail takes.
    void addBufferChanges() {
        const auto addChange = [this](int lookahead, const Loaders& loaders) {
            add(lookahead, [=, this](const Turn& turn) {
                if (turn.next != Turn::Next::None || writesFollow_) {
                    path_.advanceLoaders(loaders);
                }
            });
        };
        const int lastLoaded = ahead_.ldsLoad - (bufferFree_ == BufferFree::AtPublish ? 1 : 0);
        if (lastLoaded == ahead_.handOver) {
            addChange(ahead_.handOver, path_.loaders());
        } else {
            addChange(ahead_.handOver, staged_);
            addChange(lastLoaded, toLds_);
        }
    }

    /// Staged loads step along K with the loads to LDS if they are as far ahead, and do not come after them.
    bool sharesWalk() const {
        const bool ldsLoadsFollow = bufferFree_ == BufferFree::AtPublish && !toLds_.empty();
        return ahead_.stagedLoad == ahead_.ldsLoad && (!ahead_.reloadsStaging() || ldsLoadsFollow);
    }

    int bufferOf(const Turn& turn) const { return solution_.parameters.expandPointerSwap ? turn.tile % 2 : 0; }

    void beginTrip(const Turn& turn) {
        position_ = 0;
        loadsBFirst_ = solution_.parameters.alternateReadOrder && turn.tile % 2 == 1;
        b_.beginRegion();
        setPriority(plan_.matrixInstructions(), 0);
    }

    void endTrip() {
        setPriority(0, 3);
        b_.endRegion();
    }

    void freeOnlyBuffer() {
        issueAt(plan_.bufferFree());
        path_.barrier();
    }

    void publish() {
        issueAt(plan_.publish());
        path_.publish();
    }

    /// Within a trip, each staging register is loaded again as it comes free.
    void write(const Turn& turn) {
        const bool reloads = ahead_.reloadsStaging() && !turn.isWarmUp && turn.next == Turn::Next::Exists;
        const int count = countLoads(staged_);
        int reloaded = 0;
        forEachLoad(staged_, plan_.writes(count), [&](TileLoader& loader, int index) {
            loader.write(index, bufferOf(turn));
            if (reloads) {
                issueAt(plan_.reloads(count).slotOf(reloaded++, count));
                loader.load(index, 0);
            }
        });
    }

    void load(const Loaders& loaders, Window window, const Turn& turn) {
        // A load to LDS stays on its way across the barriers that publish earlier tiles.
        const int unpublished = ahead_.ldsLoad - ahead_.handOver - (bufferFree_ == BufferFree::AtPublish ? 1 : 0);
        b_.crossBarriers(std::min(turn.tile, unpublished));
        forEachLoad(loaders, window, [&](TileLoader& loader, int index) { loader.load(index, bufferOf(turn)); });
        b_.crossBarriers(0);
    }

    void loadFragments() {
        forEachLoad(toFragments_, {}, [](TileLoader& loader, int index) { loader.load(index, 0); });
        fragmentWalk_->advance();
    }

    void refillFragments(int group) {
        issueAt(plan_.refill(position_ - perGroup()));
        for (TileLoader* loader : toFragments_) {
            const int loads = loader->loads() / solution_.readGroups;
            for (int index = 0; index < loads; ++index) {
                loader->load(group * loads + index, 0);
            }
        }
        if (group + 1 == solution_.readGroups) {
            fragmentWalk_->advance();
        }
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

    void read(int group, const Turn& turn) {
        const Window window = plan_.reads(group);
        if (solution_.readsAtUse) {
            // Registers that the drain shares with the loop would stay taken in between.
            landings_[group % landings_.size()] = path_.newLandings();
        }
        path_.readGroup(landings_[group % landings_.size()], group % solution_.readGroups, bufferOf(turn),
                        [&](int index, int count) { issueForProduct(window.slotOf(index, count)); });
    }

    void multiply(int group) {
        path_.multiplyGroup(landings_[group % landings_.size()], group,
                            [&](int firstUse) { issueForProduct(plan_.pack(position_, firstUse)); });
        position_ += perGroup();
    }

    /// The wave that is in its run of matrix instructions goes first, so that two waves fall out of step.
    void setPriority(int slot, int priority) {
        if (plan_.isOneRun()) {
            issueAt(slot);
            b_.emit(Op::SSetprio, {priority});
        }
    }

    int perGroup() const { return plan_.matrixInstructions() / solution_.readGroups; }
    void issueAt(int ideal) { b_.issueAt(plan_.request(ideal, position_)); }
    void issueForProduct(int ideal) { solution_.readsAtUse ? b_.issueLast() : issueAt(ideal); }

    Builder& b_;
    const Solution& solution_;
    DataPath& path_;
    Lookahead ahead_;
    TripPlan plan_;
    BufferFree bufferFree_;
    Loaders staged_;
    Loaders toLds_;
    Loaders toFragments_;
    Loaders toCache_;
    bool writesFollow_;
    Reg lastTrip_;
    std::optional<Walk> ldsWalk_;
    std::optional<Walk> stagedWalk_; ///< Empty if they share the other.
    std::optional<Walk> fragmentWalk_;
    std::optional<Walk> cacheWalk_;
    std::vector<DataPath::Landings> landings_;
    std::vector<LoopStage> stages_;
    int position_ = 0; ///< Matrix instructions of this trip so far.
    bool loadsBFirst_ = false;
};

} // namespace

void emitPipeline(Builder& b, const Solution& solution, DataPath& path, Reg trips, Reg firstTrip, bool writesFollow,
                  Label done) {
    Pipeline(b, solution, path, trips, firstTrip, writesFollow).emit(done);
}

} // namespace kernelpin::kernel
