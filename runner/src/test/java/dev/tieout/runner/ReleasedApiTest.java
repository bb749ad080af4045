package dev.tieout.runner;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import dev.tieout.Calculation;
import dev.tieout.Model;
import dev.tieout.registry.Period;
import dev.tieout.runner.cli.Tieout;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Programs are written against what config/api.txt lists, so that file only ever gains lines. */
@Tag("quick")
class ReleasedApiTest {
    private static final Path RECORD = Path.of("../config/api.txt");

    /** To promise a record's constructor is to promise that it never gains a field, so the others' are left out. */
    private static final Set<Class<?>> BUILT_BY_USERS =
            Set.of(Model.Message.class, Model.Reply.class, Period.class, Calculation.Plan.class);

    @Test
    void allThatWasReleasedIsStillThere() throws IOException {
        assertThat(without(Files.readAllLines(RECORD), today()))
                .as("Removed or changed, which breaks users' programs")
                .isEmpty();
    }

    @Test
    void nothingBecomesPublicUnrecorded() throws IOException {
        Path whole = Files.write(Files.createDirectories(Path.of("target")).resolve("api.txt"), today());
        assertThat(without(today(), Files.readAllLines(RECORD)))
                .as(
                        "New, and promised for good once released. If that is meant, copy %s to config",
                        whole.toAbsolutePath())
                .isEmpty();
    }

    private static List<String> without(List<String> lines, List<String> others) {
        return lines.stream().filter(line -> !others.contains(line)).toList();
    }

    private static List<String> today() {
        Stream<String> library = ArchitectureTest.api().stream()
                .map(JavaClass::reflect)
                .flatMap(type -> describe(type).map(line -> type.getName() + ": " + line));
        Stream<String> commands = Tieout.allCommands().getSubcommands().values().stream()
                .map(CommandLine::getCommandSpec)
                .flatMap(command -> describe(command).map(line -> command.qualifiedName() + ": " + line));
        return Stream.concat(library, commands)
                .map(line -> line.replaceAll("\\bjava\\.(lang|util)\\.(?=[A-Z])", ""))
                .sorted()
                .toList();
    }

    private static Stream<String> describe(Class<?> type) {
        Stream<String> parents = Stream.concat(
                        Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
                .map(parent -> "is " + parent.getTypeName());
        Stream<String> members = Stream.<Member[]>of(
                        type.getDeclaredConstructors(), type.getDeclaredMethods(), type.getDeclaredFields())
                .flatMap(Stream::of)
                .filter(member -> (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
                .filter(member -> !member.isSynthetic())
                .filter(member ->
                        !(member instanceof Constructor<?> && type.isRecord()) || BUILT_BY_USERS.contains(type))
                .filter(member -> !List.of("equals", "hashCode", "toString").contains(member.getName()))
                .map(ReleasedApiTest::describe);
        // One line for them all, since one more breaks every implementation.
        Stream<String> required = Stream.of(type)
                .filter(Class::isInterface)
                .map(contract -> "requires "
                        + Stream.of(contract.getMethods())
                                .filter(method -> Modifier.isAbstract(method.getModifiers()))
                                .map(Method::getName)
                                .sorted()
                                .toList());
        return Stream.of(parents, members, required).flatMap(lines -> lines);
    }

    private static String describe(Member member) {
        String name = (Modifier.isStatic(member.getModifiers()) ? "static " : "") + member.getName();
        if (member instanceof Method method) {
            return name + list(method.getGenericParameterTypes()) + " "
                    + method.getGenericReturnType().getTypeName()
                    + (method.getExceptionTypes().length == 0 ? "" : " throws " + list(method.getExceptionTypes()));
        }
        return member instanceof Constructor<?> constructor
                ? "new" + list(constructor.getGenericParameterTypes())
                : name + " " + ((Field) member).getGenericType().getTypeName();
    }

    private static String list(Type[] types) {
        return "("
                + String.join(", ", Arrays.stream(types).map(Type::getTypeName).toList()) + ")";
    }

    private static Stream<String> describe(CommandSpec command) {
        Stream<String> flags = command.options().stream()
                .filter(flag -> !flag.inherited())
                .flatMap(flag -> Stream.of(flag.names())
                        .map(name -> name
                                + (flag.arity().max() > 0 ? " VALUE" : "")
                                + (flag.required() ? ", required" : "")));
        Stream<String> words = command.positionalParameters().stream()
                .map(word -> "argument " + word.index() + (word.required() ? ", required" : ""));
        return Stream.concat(flags, words);
    }
}
