package dev.tieout.runner.ingest.load;

import dev.tieout.documents.sheet.Amount;
import dev.tieout.documents.sheet.DecimalMark;
import dev.tieout.documents.sheet.WrittenDate;
import dev.tieout.documents.sheet.WrittenMonth;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** All that a cell can be, before its column has settled which. */
sealed interface CellValue {

    /** A number under at least one of the decimal marks. */
    record Figure(@Nullable Amount underPoint, @Nullable Amount underComma, Side side) implements CellValue {
        @Nullable
        Amount under(DecimalMark mark) {
            return mark == DecimalMark.POINT ? underPoint : underComma;
        }

        Amount either() {
            return underPoint != null ? underPoint : Objects.requireNonNull(underComma);
        }
    }

    /** A real day under at least one order. */
    record Day(WrittenDate date) implements CellValue {}

    /** Such as Jan 2026. It is text unless its whole column is months. */
    record Month(WrittenMonth month) implements CellValue {}

    record Truth(boolean holds) implements CellValue {}

    enum Other implements CellValue {
        NOTHING,
        /** Such as n/a. It is no value among numbers or dates, but NA among regions is North America. */
        PLACEHOLDER,
        /** Such as 00420 or C536379. */
        CODE,
        /** Meant as a number or a date, but not one: #REF!, 30 February, 12.50 each. */
        BROKEN,
        WORDS
    }
}
