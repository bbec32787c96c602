#include "harness/lint/fix.hpp"

#include "generator/config/read_config.hpp"
#include "generator/config/yaml_stream.hpp"
#include "harness/lint/lint.hpp"
#include "harness/support/text.hpp"
#include "library/logic/logic.hpp"
#include "library/logic/logic_document.hpp"

#include <algorithm>
#include <span>

namespace kernelpin::lint {
namespace {

/// Bytes of the text, and what takes their place.
struct Edit {
    std::size_t offset = 0;
    std::size_t length = 0;
    std::string replacement;
};

/// Turns a fix into an edit, where the text looks as the fix expects. It does not behind an anchor or a tag.
class Editor {
public:
    explicit Editor(std::string_view text) : text_(text) {
        constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
        lines_ = config::yamlLinesOf(text.substr(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0));
    }

    /// Findings must come in the order of their positions.
    std::optional<Edit> editFor(const Finding& finding) {
        const std::size_t row = finding.position.line - 1;
        if (row >= lines_.size()) {
            return std::nullopt;
        }
        const std::size_t column = byteAt(row, finding.position.column);
        if (const auto* fix = std::get_if<Respell>(&finding.fix)) {
            return respell(lines_[row].substr(column), *fix);
        }
        const auto* fix = std::get_if<CommentOut>(&finding.fix);
        if (fix != nullptr && support::trimmed(lines_[row].substr(0, column)) == fix->lead &&
            fix->lastLine <= std::ssize(lines_)) {
            return commentOut(std::span(lines_).subspan(row, fix->lastLine - row));
        }
        return std::nullopt;
    }

private:
    std::size_t offsetOf(std::string_view part) const { return part.data() - text_.data(); }

    /// Goes on from the last answer, since one line may hold a whole file.
    std::size_t byteAt(std::size_t row, int column) {
        if (row != cursor_.row) {
            cursor_ = {row};
        }
        const std::string_view line = lines_[row];
        while (cursor_.column < column && cursor_.byte < line.size()) {
            ++cursor_.byte;
            cursor_.column += cursor_.byte == line.size() || config::startsCharacter(line[cursor_.byte]) ? 1 : 0;
        }
        return cursor_.byte;
    }

    std::optional<Edit> respell(std::string_view rest, const Respell& fix) const {
        for (const std::string quote : {"\"", "'", ""}) {
            const std::string written = fmt::format("{0}{1}{0}", quote, fix.from);
            if (rest.starts_with(written)) {
                return Edit{offsetOf(rest), written.size(), fix.to};
            }
        }
        return std::nullopt;
    }

    Edit commentOut(std::span<const std::string_view> lines) const {
        const std::size_t indent = lines.front().find_first_not_of(' ');
        Edit edit{offsetOf(lines.front())};
        for (const std::string_view line : lines) {
            const std::size_t start = std::min({indent, line.find_first_not_of(' '), line.size()});
            const std::size_t end = edit.offset + edit.length;
            edit.replacement +=
                fmt::format("{}# {}", text_.substr(end, offsetOf(line) + start - end), line.substr(start));
            edit.length = offsetOf(line) + line.size() - edit.offset;
        }
        return edit;
    }

    std::string_view text_;
    std::vector<std::string_view> lines_;
    struct {
        std::size_t row = 0;
        int column = 1;
        std::size_t byte = 0;
    } cursor_;
};

/// What a text says: whether it is YAML, and its config or logic if it is either.
struct Meaning {
    bool isYaml = false;
    std::optional<config::Config> config;
    std::optional<library::Logic> logic;

    bool isRead() const { return config || logic; }
    bool operator==(const Meaning&) const = default;
};

Meaning meaningOf(std::string_view text) {
    Meaning meaning;
    try {
        if (library::isLogic(text)) {
            return {true, std::nullopt, library::readLogic(text)};
        }
        const config::Node::Pointer root = config::parseDocument(text);
        meaning.isYaml = true;
        meaning.config = config::readConfig(*root);
        return meaning;
    } catch (const config::ConfigError&) {
        return meaning;
    }
}

/// Tries the edits together, and halves them until the harmless ones are found. They ascend and do not overlap; the
/// later half goes first, so that the offsets of the earlier still hold.
void applyHarmless(std::span<const Edit> edits, const Meaning& before, Mended& mended) {
    std::string text;
    std::size_t copied = 0;
    for (const Edit& edit : edits) {
        text.append(mended.text, copied, edit.offset - copied).append(edit.replacement);
        copied = edit.offset + edit.length;
    }
    text.append(mended.text, copied);
    const Meaning after = meaningOf(text);
    if (after.isYaml && (!before.isRead() || after == before)) {
        mended = {std::move(text), mended.fixes + edits.size()};
    } else if (edits.size() > 1) {
        applyHarmless(edits.subspan(edits.size() / 2), before, mended);
        applyHarmless(edits.first(edits.size() / 2), before, mended);
    }
}

/// Applies the fixes of one kind, and says whether any was kept.
template <typename FixKind>
bool applyAll(Mended& mended) {
    Editor editor(mended.text);
    std::vector<Edit> edits;
    for (const Finding& finding : lintText(mended.text)) {
        const auto edit = std::holds_alternative<FixKind>(finding.fix) ? editor.editFor(finding) : std::nullopt;
        if (edit && (edits.empty() || edit->offset >= edits.back().offset + edits.back().length)) {
            edits.push_back(*edit);
        }
    }
    const std::size_t before = mended.fixes;
    if (!edits.empty()) {
        applyHarmless(edits, meaningOf(mended.text), mended);
    }
    return mended.fixes > before;
}

} // namespace

Mended mend(std::string text) {
    // One fix can uncover another. The bound stops two uses of one anchor from undoing each other for ever.
    constexpr int rounds = 4;
    Mended mended{std::move(text)};
    // Edits are UTF-8, which has no zero byte, so they would break the UTF-16 that libyaml also reads.
    if (mended.text.find('\0') != std::string::npos ||
        (library::isLogic(mended.text) && !meaningOf(mended.text).isRead())) {
        return mended;
    }
    for (int round = 0; round < rounds && applyAll<Respell>(mended); ++round) {
    }
    // Only a config that can be read can show that it says the same without some lines.
    if (meaningOf(mended.text).isRead()) {
        applyAll<CommentOut>(mended);
    }
    return mended;
}

} // namespace kernelpin::lint
