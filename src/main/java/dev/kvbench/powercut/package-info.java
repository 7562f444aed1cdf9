/**
 * What a disk may hold after a power cut. A FUSE file system records every change and sync of a
 * store's files. An image is those files as a part of the recorded changes leaves them.
 */
@NullMarked
package dev.kvbench.powercut;

import org.jspecify.annotations.NullMarked;
