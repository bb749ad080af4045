package dev.tieout.bench;

import java.lang.management.ManagementFactory;
import java.util.Locale;
import java.util.concurrent.Callable;

/** Adds up the time of steps, by the clock and by this thread's use of the processor. */
final class Stopwatch {
    private long wall;
    private long processor;
    private int steps;

    <T> T time(Callable<T> step) throws Exception {
        long wallBefore = System.nanoTime();
        long processorBefore = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        T result = step.call();
        processor += ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - processorBefore;
        wall += System.nanoTime() - wallBefore;
        steps++;
        return result;
    }

    void report(String what, Stopwatch bare) {
        System.out.printf(
                Locale.ROOT,
                "%s: %.2f times the bare queries (%.2f in processor time; %.0f ms against %.0f ms for %d)%n",
                what,
                (double) wall / bare.wall,
                (double) processor / bare.processor,
                wall / 1e6,
                bare.wall / 1e6,
                bare.steps);
    }
}
