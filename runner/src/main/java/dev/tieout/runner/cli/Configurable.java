package dev.tieout.runner.cli;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a flag whose value may also come from a TIEOUT_* variable or tieout.yaml. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
@interface Configurable {}
