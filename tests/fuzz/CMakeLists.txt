add_library(fuzz_targets STATIC targets.cpp workspace.cpp)
tilewright_target(fuzz_targets)
target_link_libraries(fuzz_targets PUBLIC libmap)
tilewright_test(fuzz/corpus corpus_test.cpp)
target_link_libraries(test_fuzz_corpus PRIVATE fuzz_targets)

# In every build, so that it is compiled and linted with the rest.
add_library(fuzz_entry OBJECT fuzzer.cpp)
tilewright_target(fuzz_entry)
target_link_libraries(fuzz_entry PUBLIC fuzz_targets)

# run.sh builds this, with everything instrumented.
if(TILEWRIGHT_FUZZ)
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzz_entry)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer LINKER:--wrap=open)
endif()
