/*
 * Lets Nix build under gVisor. The Nix image links this into `nix`.
 *
 * Nix makes a pseudo-terminal for a builder, forks, and reads the master while the child opens the other end. Linux
 * lets that read wait. gVisor fails it with EIO, because the other end is not open yet. So this opens that end before
 * the fork, and leaves it to the child.
 *
 * It declares what it uses, so that tcc can compile it without libc's headers.
 */
void *dlsym(void *handle, const char *name);
char *ptsname(int master);
int open(const char *path, int flags, ...);
int close(int fd);

#define RTLD_NEXT ((void *)-1L)
#define O_RDWR 02
#define O_NOCTTY 0400
#define O_CLOEXEC 02000000

static int held = -1;

int unlockpt(int master) {
  int (*next)(int) = dlsym(RTLD_NEXT, "unlockpt");
  int status = next(master);
  if (status == 0) held = open(ptsname(master), O_RDWR | O_NOCTTY | O_CLOEXEC);
  return status;
}

int fork(void) {
  int (*next)(void) = dlsym(RTLD_NEXT, "fork");
  int pid = next();
  if (pid > 0 && held >= 0) {
    close(held);
    held = -1;
  }
  return pid;
}
