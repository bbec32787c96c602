#pragma once

#include "generator/ir/program.hpp"

#include <algorithm>
#include <optional>
#include <set>

namespace kernelpin::passes {

/// Instructions [begin, end), entered only at the top and left only at the bottom.
struct Block {
    int begin;
    int end;
    std::vector<int> successors;
};

std::vector<Block> findBlocks(const ir::Program& program);

struct Insertion {
    int before;
    ir::Instruction instruction;
};

/// `insertions` holds, for each block, its new instructions in order.
void applyInsertions(ir::Program& program, const std::vector<std::vector<Insertion>>& insertions);

/// A merge for states that are sets: says whether `items` grew.
template <typename Item>
bool addMissing(std::vector<Item>& items, const std::vector<Item>& others) {
    const std::size_t before = items.size();
    for (const Item& each : others) {
        if (std::ranges::find(items, each) == items.end()) {
            items.push_back(each);
        }
    }
    return items.size() != before;
}

/// Carries a state down every path until it is stable, and inserts what the state asks for.
/// `state.step(instruction, before)` appends what must precede the instruction, and moves past both.
/// `state.merge(other)` takes on the worse of two states and says whether that changed anything.
template <typename State>
void insertAlongPaths(ir::Program& program, const State& initial) {
    const std::vector<Block> blocks = findBlocks(program);
    std::vector<std::optional<State>> entries(blocks.size());
    std::vector<std::vector<Insertion>> insertions(blocks.size());
    std::vector<ir::Instruction> needed;
    entries.front() = initial;
    State state = initial;
    for (std::set<int> stale{0}; !stale.empty();) {
        const int index = stale.extract(stale.begin()).value();
        state = *entries[index];
        insertions[index].clear();
        for (int position = blocks[index].begin; position < blocks[index].end; ++position) {
            needed.clear();
            state.step(program.instructions[position], needed);
            for (const ir::Instruction& each : needed) {
                insertions[index].push_back({position, each});
            }
        }
        for (const int successor : blocks[index].successors) {
            std::optional<State>& entry = entries[successor];
            if (!entry) {
                entry = state;
                stale.insert(successor);
            } else if (entry->merge(state)) {
                stale.insert(successor);
            }
        }
    }
    applyInsertions(program, insertions);
}

} // namespace kernelpin::passes
