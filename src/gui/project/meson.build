gui_sources += files('dialogs.c', 'project-io.c', 'project-menu.c', 'recent-projects.c')
