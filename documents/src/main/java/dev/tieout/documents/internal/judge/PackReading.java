package dev.tieout.documents.internal.judge;

import dev.tieout.documents.internal.claim.Claim;
import dev.tieout.documents.internal.claim.DocumentClaims;
import dev.tieout.documents.internal.claim.NearClaims;
import dev.tieout.documents.internal.claim.StarterLabels;
import dev.tieout.documents.internal.claim.Sum;
import dev.tieout.documents.internal.words.NearNames.Near;
import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.internal.words.Tokenizer;
import dev.tieout.documents.result.Figure;
import dev.tieout.documents.result.Finding;
import dev.tieout.documents.result.Outcome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What became of the figures of all documents, under one way to read their names. It keeps no claims, whose readings take
 * much memory.
 *
 * @param places where each of the figures is printed
 * @param labels the unknown labels that a user could map
 * @param unknown all labels that kept figures from being placed
 */
public record PackReading(
        List<Figure> figures, List<Printed> places, List<Finding> findings, List<String> labels, List<String> unknown) {

    public static PackReading of(Map<Path, DocumentClaims> documents, Tokenizer tokenizer, Judge judge) {
        List<Claim> claims = new ArrayList<>();
        List<Path> files = new ArrayList<>();
        List<Sum> sums = new ArrayList<>();
        List<Near> near = tokenizer.near();
        documents.forEach((file, found) -> {
            found.claims().replaceAll(claim -> NearClaims.inDoubt(claim, file, near));
            claims.addAll(found.claims());
            files.addAll(Collections.nCopies(found.claims().size(), file));
            sums.addAll(found.sumsThatFail());
        });
        List<Judged> judged = judge.judge(claims, files);
        IdentityHashMap<Printed, Figure> byPlace = new IdentityHashMap<>();
        judged.forEach(one -> byPlace.put(one.claim().figure(), one.figure()));
        List<Claim> unplaced = judged.stream()
                .filter(one -> one.figure().outcome() == Outcome.UNPLACED)
                .map(Judged::claim)
                .toList();
        return new PackReading(
                judged.stream().map(Judged::figure).toList(),
                claims.stream().map(Claim::figure).toList(),
                Stream.concat(
                                sums.stream().map(sum -> Findings.footing(sum, byPlace::get)),
                                Findings.inconsistencies(judged).stream())
                        .toList(),
                unplaced.stream()
                        .flatMap(claim -> StarterLabels.of(claim, tokenizer))
                        .distinct()
                        .toList(),
                unplaced.stream()
                        .flatMap(claim -> claim.labels().stream())
                        .distinct()
                        .toList());
    }
}
