package dev.tieout.runner.ingest.init.dbt;

/** Says why a part of a dbt project cannot be written with the same meaning. */
final class NotCarriedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    NotCarriedException(String reason) {
        super(reason);
    }
}
