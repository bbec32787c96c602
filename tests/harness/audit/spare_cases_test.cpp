#include "harness/audit/name_audit.hpp"
#include "harness/audit/spare_cases.hpp"

#include <gmock/gmock.h>

namespace kernelpin::audit {
namespace {

TEST(SpareCases, LeaveNoParameterInert) {
    const std::vector<corpus::Case> cases = spareCases();
    const NameAudit audit = auditNames(cases, cases.size(), {});
    EXPECT_EQ(audit.bases, cases.size());
    EXPECT_THAT(audit.faults(), testing::IsEmpty());
}

} // namespace
} // namespace kernelpin::audit
