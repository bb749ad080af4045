package dev.tieout.runner.cli;

/** How a command ended. The later of two is the worse. */
enum Exit {
    OK(0),
    NOT_PASSED(1),
    BAD_INPUT(2),
    UNREACHABLE(3),
    FAULT(4);

    private final int code;

    Exit(int code) {
        this.code = code;
    }

    static Exit passedIf(boolean passed) {
        return passed ? OK : NOT_PASSED;
    }

    int code() {
        return code;
    }

    Exit orWorse(Exit other) {
        return other.code > code ? other : this;
    }
}
