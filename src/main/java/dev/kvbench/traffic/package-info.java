/**
 * The one driver of all traffic: mixes, rates, threads, growth and cold starts. JMH's sample mode
 * would not do, since it is closed-loop and subsamples, and so hides stalls. Read {@code Driver},
 * then {@code Client}. Nothing here grows with the entry count.
 */
@NullMarked
package dev.kvbench.traffic;

import org.jspecify.annotations.NullMarked;
