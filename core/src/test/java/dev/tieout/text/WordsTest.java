package dev.tieout.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WordsTest {
    @ParameterizedTest
    @CsvSource({
        "skus, sku",
        "menus, menu",
        "gpus, gpu",
        "movies, movie",
        "cookies, cookie",
        "ties, tie",
        "categories, category",
        "statuses, status",
        "campuses, campus",
        "buses, bus",
        "warehouses, warehouse",
        "addresses, address",
        "boxes, box",
        "batches, batch",
        "tranches, tranche",
        "sizes, size",
        "people, person",
        "aliases, alias"
    })
    void aPluralAndItsSingularHaveOneStem(String plural, String singular) {
        assertThat(Words.of(plural + " " + singular).stems()).containsExactly(singular, singular);
    }

    @ParameterizedTest
    @ValueSource(strings = {"previous", "versus", "surplus", "basis", "gross", "series", "was"})
    void someWordsOnlyLookPlural(String word) {
        assertThat(Words.of(word).isPlural(0)).isFalse();
    }
}
