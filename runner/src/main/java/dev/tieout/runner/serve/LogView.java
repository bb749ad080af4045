package dev.tieout.runner.serve;

import dev.tieout.Label;
import dev.tieout.periods.PeriodName;
import dev.tieout.review.page.Html;
import dev.tieout.review.page.Search;
import dev.tieout.transcripts.format.Recorded;
import java.time.LocalDate;
import java.time.ZoneOffset;

/** The audit log, newest first, without the slices that analyses used. */
record LogView(TranscriptFolder transcripts, ReviewMarks marks, Cards cards) {
    private static final int ENOUGH = 50;
    private static final int MOST_FILES_SEARCHED = 100;

    /** Goes back from one file until it has enough to show. */
    Html from(int first, String words, String show) {
        Html log = Html.of("div");
        Search search = new Search(words);
        int found = 0;
        int page = first;
        String day = "";
        for (; page > Math.max(0, first - MOST_FILES_SEARCHED) && found < ENOUGH; page--) {
            TranscriptFolder.Page read = transcripts.page(page);
            read.warnings().forEach(warning -> log.add(Html.of("p.alarm.day", warning)));
            for (int index = read.questions().size() - 1; index >= 0; index--) {
                Recorded question = read.questions().get(index);
                Place place = new Place(page, question.id());
                MarkView review = new MarkView(marks, place, question.answer());
                if (!question.id().contains(".")
                        && isShown(review, show)
                        && search.finds(cards.asked(place, question), place + " " + review.notes())) {
                    String asked =
                            PeriodName.day(LocalDate.ofInstant(question.answer().askedAt(), ZoneOffset.UTC));
                    log.add(asked.equals(day) ? null : Html.of("h5.day", asked)).add(cards.row(place, question));
                    day = asked;
                    found++;
                }
            }
        }
        if (found == 0) {
            log.add(Html.of(
                    "p.note.day",
                    words.isBlank() && show.isEmpty()
                            ? "No question is on record."
                            : page > 0 ? "No match so far." : "No match."));
        }
        return log.add(
                page == 0
                        ? null
                        : Html.of("p.day.older")
                                .add(Html.of("span.notice.printed", "Older questions are not listed here."))
                                .add(Html.of("button", "Older questions").with("data-page", String.valueOf(page))));
    }

    private static boolean isShown(MarkView review, String show) {
        return switch (show) {
            case "unreviewed" -> review.isUnreviewed();
            case "wrong" -> review.isDisputed();
            case "unverified" -> review.answer().label() != Label.VERIFIED;
            default -> true;
        };
    }
}
