// Most lines of generated code have stood in a kernel shortly before, so each thread remembers the recent ones.
#include "harness/record/parsed_line.hpp"

#include "harness/record/encoded_size.hpp"
#include "harness/record/shape.hpp"
#include "harness/support/hash.hpp"

#include <memory>
#include <string>
#include <vector>

namespace kernelpin::record {
namespace {

struct RecentLine {
    std::string text;
    isa::Generation generation{};
    std::optional<std::uint32_t> size;
    ParsedLine parsed;
};

void parse(RecentLine& line) {
    const isa::Generation generation = line.generation;
    std::string_view text = line.text;
    isa::Statement statement(text);
    if (!line.size) {
        spellAsDisassembly(statement, generation);
    }
    isa::Instruction& instruction = line.parsed.instruction = isa::describe(statement, {generation});
    if (instruction.is(isa::trait::branch) && !statement.operands.empty()) {
        const unsigned label = statement.operands.back().position;
        std::erase_if(statement.operands, [&](const isa::Operand& operand) { return operand.position == label; });
        text = label == 0 ? statement.mnemonic : text.substr(0, text.rfind(',') + 1);
    }
    instruction.text = text;
    line.parsed.size = line.size ? *line.size : encodedSize(statement, generation);
    line.parsed.shape = shapeOf(statement, generation);
}

} // namespace

const ParsedLine& parsedLine(std::string_view text, isa::Generation generation, std::optional<std::uint32_t> size) {
    constexpr std::size_t places = 1 << 14;
    thread_local std::vector<std::unique_ptr<RecentLine>> recent(places);
    std::unique_ptr<RecentLine>& place = recent[(support::hash64(text) + static_cast<int>(generation)) % places];
    if (!place || place->text != text || place->generation != generation || place->size != size) {
        // The place stays empty if parsing throws.
        std::unique_ptr<RecentLine> line = place ? std::move(place) : std::make_unique<RecentLine>();
        line->text = text;
        line->generation = generation;
        line->size = size;
        parse(*line);
        place = std::move(line);
    }
    return place->parsed;
}

} // namespace kernelpin::record
