#include "support/scratch.h"

#include <ftw.h>
#include <glib.h>
#include <stdio.h>

char *scratch_folder_new(void)
{
  char *folder = g_dir_make_tmp("everest-XXXXXX", NULL);
  if (!folder)
    g_error("cannot make a temporary folder");
  return folder;
}

static int remove_entry(const char *path, const struct stat *, int, struct FTW *)
{
  remove(path);
  return 0;
}

void scratch_folder_remove(const char *folder)
{
  nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}
