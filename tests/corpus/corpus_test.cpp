#include "kernelpin/gtest.hpp"

int main(int argc, char** argv) {
    try {
        testing::InitGoogleTest(&argc, argv);
        kernelpin::registerCorpusTests("corpus", "baselines");
        return RUN_ALL_TESTS();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\nRun this from the top of the project.\n", error.what());
        return 2;
    }
}
