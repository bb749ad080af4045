package dev.tieout.runner;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.tieout.runner.terminal.ScreenTable;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("quick")
class ArchitectureTest {
    private static final Set<String> API_PACKAGES =
            Set.of("dev.tieout", "dev.tieout.registry", "dev.tieout.transcripts", "dev.tieout.review");
    private static final String[] CORE = {
        "dev.tieout",
        "dev.tieout.periods",
        "dev.tieout.results",
        "dev.tieout.schema",
        "dev.tieout.text",
        "dev.tieout.internal.."
    };
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.tieout");

    @Test
    void modulesDependOneWay() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture()
                .layer("registry")
                .definedBy("dev.tieout.registry..")
                .layer("core")
                .definedBy(CORE)
                .layer("transcripts")
                .definedBy("dev.tieout.transcripts..")
                .layer("review")
                .definedBy("dev.tieout.review..")
                .layer("documents")
                .definedBy("dev.tieout.documents..")
                .layer("runner")
                .definedBy("dev.tieout.runner..")
                .whereLayer("registry")
                .mayNotAccessAnyLayer()
                .whereLayer("core")
                .mayOnlyAccessLayers("registry")
                .whereLayer("transcripts")
                .mayOnlyAccessLayers("registry", "core")
                .whereLayer("review")
                .mayOnlyAccessLayers("registry", "core", "transcripts")
                .whereLayer("documents")
                .mayOnlyAccessLayers("registry", "core", "transcripts", "review")
                .check(PRODUCT);
    }

    @Test
    void aModuleKeepsItsInternalPackagesToItself() {
        for (String module : List.of("registry", "transcripts", "review", "documents")) {
            noClasses()
                    .that()
                    .resideOutsideOfPackage("dev.tieout." + module + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage("dev.tieout." + module + ".internal..")
                    .allowEmptyShould(true)
                    .check(PRODUCT);
        }
        noClasses()
                .that()
                .resideOutsideOfPackages(CORE)
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.tieout.internal..")
                .check(PRODUCT);
    }

    /** The public API is left out: its records are every package's vocabulary, and its classes are doors to them. */
    @Test
    void packagesFormNoCircles() {
        slices().matching("dev.tieout.(**)")
                .should()
                .beFreeOfCycles()
                .ignoreDependency(alwaysTrue(), resideInAnyPackage(API_PACKAGES.toArray(String[]::new)))
                .check(PRODUCT);
    }

    @Test
    void onlyTheResolverSeesJSqlParserAndTheRegistryKnowsNoDatabase() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..internal.sql.syntax", "..internal.sql.resolve")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("net.sf.jsqlparser..")
                .check(PRODUCT);
        noClasses()
                .that()
                .resideInAPackage("dev.tieout.registry..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("java.sql..")
                .check(PRODUCT);
    }

    @Test
    void publicSignaturesHoldOnlyTheJdkAndOtherPublicTypes() {
        List<JavaClass> api = api();
        assertThat(api)
                .map(JavaClass::getSimpleName)
                .contains("Registry", "Gate", "Harness", "Transcript", "ReviewPage");
        assertThat(api)
                .flatMap(ArchitectureTest::leaks)
                .containsExactly("ReplayTests exposes org.junit.jupiter.api.DynamicTest");
    }

    @Test
    void seesALeakInsideAGenericType() {
        assertThat(leaks(PRODUCT.get(ScreenTable.class)))
                .contains("ScreenTable exposes dev.tieout.runner.terminal.Text");
    }

    static List<JavaClass> api() {
        return PRODUCT.stream().filter(ArchitectureTest::isApi).toList();
    }

    private static List<String> leaks(JavaClass type) {
        Stream<JavaClass> ofMembers = type.getMembers().stream()
                .filter(ArchitectureTest::isVisible)
                .flatMap(member -> member.getAllInvolvedRawTypes().stream());
        Stream<JavaClass> inherited = Stream.concat(type.getSuperclass().stream(), type.getInterfaces().stream())
                .flatMap(parent -> parent.getAllInvolvedRawTypes().stream());
        return Stream.concat(ofMembers, inherited)
                .map(JavaClass::getBaseComponentType)
                .filter(used -> !used.getPackageName().startsWith("java.") && !isApi(used))
                .map(used -> type.getSimpleName() + " exposes " + used.getName())
                .toList();
    }

    private static boolean isApi(JavaClass type) {
        return API_PACKAGES.contains(type.getPackageName())
                && isVisible(type)
                && type.getEnclosingClass().map(ArchitectureTest::isApi).orElse(true);
    }

    private static boolean isVisible(HasModifiers element) {
        return !Collections.disjoint(element.getModifiers(), Set.of(JavaModifier.PUBLIC, JavaModifier.PROTECTED));
    }
}
