package dev.kvbench.probe;

import jnr.ffi.LibraryLoader;
import jnr.ffi.Platform;
import jnr.ffi.annotations.Out;

/** The C calls that Java lacks. It is public only so that JNR can implement it. */
public interface Libc {
  Libc CALLS =
      LibraryLoader.create(Libc.class).load(Platform.getNativePlatform().getStandardCLibraryName());

  boolean LINUX = Platform.getNativePlatform().getOS() == Platform.OS.LINUX;

  int open(String path, int flags);

  int close(int file);

  int getpagesize();

  int setpgid(int process, int group);

  int mincore(long address, long length, @Out byte[] pages);

  /** Linux only. */
  int posix_fadvise(int file, long offset, long length, int advice);

  int clock_gettime(int clock, @Out long[] secondsAndNanos);
}
