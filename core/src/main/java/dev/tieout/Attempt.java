package dev.tieout;

import java.time.Duration;

/** One proposal of the model, numbered from 1, with the gate's verdict and the time that the gate took. */
public record Attempt(int number, Exchange exchange, Verdict verdict, Duration gateTook) {}
