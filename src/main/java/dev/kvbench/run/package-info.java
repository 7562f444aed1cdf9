/**
 * Carries out a plan. {@code Launch} checks the request, {@code Scheduler} runs each step, and
 * {@code Sampler} gets one sample from a worker.
 */
@NullMarked
package dev.kvbench.run;

import org.jspecify.annotations.NullMarked;
