/* The names in a suite's folder. */
#pragma once

#define EVEREST_MULTIGRAPH_FILE "multigraph.aut"
#define EVEREST_PURPOSES_FOLDER "TPs"
#define EVEREST_TRACES_FILE "suite.jsonl"
#define EVEREST_SPECIFICATION_FILE "specification.aut"
#define EVEREST_CHART_FILE "specification.chart"
#define EVEREST_OFFLINE_PATH_PREFIX "path_"
#define EVEREST_TEST_FILE "test.aut"
#define EVEREST_ORACLE_FILE "test-oracle.aut"
#define EVEREST_IO_FILE "directions.io"
#define EVEREST_MANIFEST_FILE "suite.ini"
