/* Preloaded into delve, this is a disk that fails or stalls for as long as a file of that name is in the current
   folder. A stalled write makes the file `stalled`. With LOCK_ERROR set, every lock fails with that error number. */

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

int flock(int file, int operation) {
    const char *error = getenv("LOCK_ERROR");
    if (error) {
        errno = atoi(error);
        return -1;
    }
    return syscall(SYS_flock, file, operation);
}

int fsync(int file) {
    while (access("stall", F_OK) == 0) {
        close(creat("stalled", 0600));
        usleep(5000);
    }
    if (access("full", F_OK) == 0) {
        errno = ENOSPC;
        return -1;
    }
    return fdatasync(file);
}
