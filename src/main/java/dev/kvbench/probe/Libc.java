package dev.kvbench.probe;

import jnr.ffi.LibraryLoader;
import jnr.ffi.Platform;
import jnr.ffi.Pointer;
import jnr.ffi.annotations.Out;

/** The C calls that Java lacks. It is public only so that JNR can implement it. */
public interface Libc {
  Libc CALLS =
      LibraryLoader.create(Libc.class).load(Platform.getNativePlatform().getStandardCLibraryName());

  boolean LINUX = Platform.getNativePlatform().getOS() == Platform.OS.LINUX;

  /** For calls in a timed loop. An array as an argument would make garbage. */
  static Pointer memory(int bytes) {
    return jnr.ffi.Memory.allocateDirect(jnr.ffi.Runtime.getSystemRuntime(), bytes);
  }

  int open(String path, int flags);

  int close(int file);

  int fcntl(int file, int command, long[] lock);

  int lockf(int file, int command, long length);

  int getpagesize();

  /** Only in glibc. */
  int malloc_trim(long kept);

  int getrusage(int whose, long address);

  int waitid(int kindOfId, int id, @Out int[] info, int options);

  int setpgid(int process, int group);

  /** Linux only. */
  int prctl(int option, long first, long second, long third, long fourth);

  int mincore(long address, long length, @Out byte[] pages);

  /** Linux only. */
  int posix_fadvise(int file, long offset, long length, int advice);

  int clock_gettime(int clock, @Out long[] secondsAndNanos);

  int clock_gettime(int clock, long address);
}
