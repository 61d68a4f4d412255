/* A model whose names and labels hold what TeX would misread. */
#pragma once

#include "support/support.h"

/* Exports it, and returns the contents of "m.tex". */
static inline char *export_special_labels(void)
{
  write_file("m.aut", "des (\"s_0\", 7, 3)\n"
                      "(\"s_0\", \"?a_b#$%&{\", \"^^M~\")\n"
                      "(\"^^M~\", \"!\\end{document}\", \"s_0\")\n"
                      "(\"^^M~\", \"!`<|>--\", \"}}\")\n"
                      "(\"}}\", \"?ação í αβ\", \"s_0\")\n"
                      "(\"}}\", \"!中🙂\", \"}}\")\n"
                      "(\"}}\", \"?[x];\\\\y\", \"^^M~\")\n"
                      "(\"s_0\", tau, \"}}\")\n");
  g_auto(CliRun) run = run_cli("convert", "m.aut", "m.tex");
  assert_status(run, 0);
  return read_file("m.tex");
}
