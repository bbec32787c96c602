// Cobertura's XML. A class names its file from one of the report's <sources>, and does not say which.
#include "harness/coverage/report_builder.hpp"
#include "harness/support/error.hpp"
#include "harness/support/text.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <pugixml.hpp>
#include <vector>

namespace kernelpin::coverage {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t mostSources = 256;

/// "50% (1/2)".
Tally parseConditions(std::string_view text) {
    const std::size_t open = text.find('(');
    const std::size_t slash = text.find('/', open);
    const std::size_t close = text.find(')', slash);
    if (close == std::string_view::npos) {
        throw support::InputError("a branch needs a condition-coverage with its counts, such as \"50% (1/2)\"");
    }
    const Tally tally{parseNumber(text.substr(open + 1, slash - open - 1), "the count of branches taken"),
                      parseNumber(text.substr(slash + 1, close - slash - 1), "the count of branches")};
    if (tally.covered > tally.total) {
        throw support::InputError(fmt::format("{} of {} branches cannot be taken", tally.covered, tally.total));
    }
    return tally;
}

class CoberturaReader {
public:
    explicit CoberturaReader(ReportBuilder& report) : report_(report) {}

    void read(pugi::xml_node top) {
        place_ = top;
        if (std::string_view(top.name()) != "coverage" || !top.child("packages")) {
            throw support::InputError("this XML is not Cobertura's, which has <packages> within <coverage>");
        }
        sources_.clear();
        for (const pugi::xml_node source : top.child("sources").children("source")) {
            place_ = source;
            sources_.insert(portablePath(support::trimmed(source.text().get())));
            if (sources_.size() > mostSources) {
                throw support::InputError(fmt::format("it has over {} sources", mostSources));
            }
        }
        for (const pugi::xml_node package : top.child("packages").children("package")) {
            for (const pugi::xml_node each : package.child("classes").children("class")) {
                readClass(each);
            }
        }
    }

    /// Of the element that was being read.
    std::ptrdiff_t offset() const { return place_.offset_debug(); }

private:
    /// Its methods only repeat its lines.
    void readClass(pugi::xml_node element) {
        const auto lines = element.child("lines").children("line");
        if (lines.empty()) {
            return;
        }
        place_ = element;
        SourceRecord& source = report_.source(locate(portablePath(element.attribute("filename").value())).native());
        for (const pugi::xml_node line : lines) {
            place_ = line;
            const int number = parseNumber(line.attribute("number").value(), "a line's number");
            source.addLine(number, parseHits(line.attribute("hits").value()));
            const pugi::xml_attribute conditions = line.attribute("condition-coverage");
            if (line.attribute("branch").as_bool(!conditions.empty())) {
                source.addBranches(number, "", parseConditions(conditions.value()));
            }
            if (const pugi::xml_attribute missed = line.attribute("missing-branches")) { // coverage.py's own.
                const std::vector<std::string_view> targets = support::split(missed.value(), ',');
                source.missedTargets[number] = {targets.begin(), targets.end()};
            }
        }
    }

    /// If no source is below the root, the report was made elsewhere, and the name is all there is to go by.
    fs::path locate(const fs::path& file) const {
        if (file.empty() || isAbsolute(file)) {
            return file;
        }
        std::set<std::string> candidates;
        for (const fs::path& source : sources_) {
            const fs::path joined = (source / file).lexically_normal();
            if (const std::optional<fs::path> name = report_.belowRoot(joined)) {
                candidates.insert(*name);
            } else if (!isAbsolute(joined)) {
                candidates.insert(joined);
            }
        }
        if (candidates.size() < 2) {
            return candidates.empty() ? file : fs::path(*candidates.begin());
        }
        std::vector<std::string> present;
        std::ranges::copy_if(candidates, std::back_inserter(present),
                             [&](const std::string& name) { return hasSourceFile(report_.root(), name); });
        if (present.size() != 1) {
            throw support::InputError(fmt::format(
                "{} could be {}, and {} of those are here; write the report with one source, or as JSON or lcov",
                file.string(), fmt::join(candidates, " or "), present.size()));
        }
        return present.front();
    }

    ReportBuilder& report_;
    std::set<fs::path> sources_;
    pugi::xml_node place_;
};

} // namespace

void readCobertura(std::string_view text, ReportBuilder& report) {
    const auto faultAt = [&](std::ptrdiff_t offset, std::string_view cause) {
        const std::string_view before = text.substr(0, static_cast<std::size_t>(offset));
        return support::InputError(fmt::format("line {}: {}", 1 + std::ranges::count(before, '\n'), cause));
    };
    requireFewValues(text, "<=,", "tags, attributes and commas");
    pugi::xml_document document;
    if (const pugi::xml_parse_result parsed = document.load_buffer(text.data(), text.size()); !parsed) {
        throw faultAt(parsed.offset, fmt::format("the XML does not parse: {}", parsed.description()));
    }
    CoberturaReader reader(report);
    try {
        for (const pugi::xml_node top : document.children()) {
            reader.read(top);
        }
    } catch (const support::InputError& error) {
        throw faultAt(reader.offset(), error.what());
    }
}

} // namespace kernelpin::coverage
