#include "harness/cli/report_options.hpp"

#include "harness/report/formats.hpp"
#include "harness/support/drafts.hpp"

namespace kernelpin::cli {

void saveReports(const report::Report& report, const ReportOptions& options) {
    const auto write = [&](const std::filesystem::path& path, std::string (*format)(const report::Report&)) {
        if (!path.empty()) {
            support::saveFile(path, format(report));
        }
    };
    write(options.json, report::toJson);
    write(options.junit, report::toJunit);
    write(options.markdown, report::toMarkdown);
    write(options.html, report::toHtml);
}

ExitStatus publish(const report::Report& report, const ReportOptions& options, const Console& console) {
    using report::Detail;
    console.out << toTerminal(report, options.showsAll ? Detail::Full
                                      : options.quiet  ? Detail::Problems
                                                       : Detail::Grouped);
    saveReports(report, options);
    if (report.hasUnreadableInput()) {
        console.err << "kernelpin: some input could not be read; the report names it\n";
        return ExitStatus::BadInput;
    }
    return report.passed() ? ExitStatus::Success : ExitStatus::Findings;
}

} // namespace kernelpin::cli
