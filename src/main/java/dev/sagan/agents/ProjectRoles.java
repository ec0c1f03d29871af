package dev.sagan.agents;

import static java.util.stream.Collectors.joining;

import dev.sagan.platform.Refusal;
import dev.sagan.projects.CommittedFolder;
import dev.sagan.projects.GitRepository;
import dev.sagan.projects.Project;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** The roles in force in a project: the built-in ones, as it has changed them, and those that it adds. */
@Service
public class ProjectRoles {
    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_-]{0,39}");

    private final ProviderChoice choice;

    ProjectRoles(ProviderChoice choice) {
        this.choice = choice;
    }

    /** The built-in ones first. A mistake in a file is that role's problem, and is not thrown. */
    public List<ProjectRole> of(Project project) {
        GitRepository repository = project.repository();
        String base = project.baseCommit();
        List<String> files = namesOfFiles(repository, base);
        Stream<ProjectRole> builtIn = Stream.of(Role.values())
                .filter(role -> !role.isClosedBook())
                .map(role -> files.contains(role.code())
                        ? checked(Persona.of(role), repository, base)
                        : new ProjectRole(role.code(), Persona.of(role), null, RoleDefinition.builtIn(role), null));
        Stream<ProjectRole> added = files.stream()
                .filter(name -> Stream.of(Role.values())
                        .noneMatch(role -> !role.isClosedBook() && role.code().equals(name)))
                .map(name -> added(name, repository, base));
        return Stream.concat(builtIn, added).toList();
    }

    /** The role of this name, which must be the given built-in one or extend it. No name means the built-in one. */
    public Persona resolve(Project project, Role role, @Nullable String name) {
        if (name == null || name.equals(role.code())) {
            return Persona.of(role);
        }
        List<ProjectRole> roles = of(project);
        ProjectRole named = roles.stream()
                .filter(known -> known.name().equals(name))
                .findFirst()
                .orElse(null);
        if (named != null && named.problem() != null) {
            throw Refusal.invalid(named.problem());
        }
        if (named == null || !named.extendsRole(role)) {
            String choices = Stream.concat(
                            Stream.of(role.code()),
                            roles.stream()
                                    .filter(known -> known.extendsRole(role))
                                    .map(ProjectRole::name))
                    .collect(joining(", "));
            throw Refusal.invalid("Project " + project.slug() + " has no role \"" + name
                    + "\" for this work. Name one of: " + choices + ".");
        }
        return new Persona(role, name);
    }

    private static List<String> namesOfFiles(GitRepository repository, String base) {
        return new CommittedFolder(repository, base, RoleFile.FOLDER)
                .names().stream()
                        .filter(file -> file.endsWith(".md") && !file.equalsIgnoreCase("README.md"))
                        .map(file -> file.substring(0, file.length() - ".md".length()))
                        .toList();
    }

    private ProjectRole added(String name, GitRepository repository, String base) {
        String path = RoleFile.pathOf(name);
        try {
            if (!NAME.matcher(name).matches()) {
                throw RoleFile.unusable(
                        path, "a role's name starts with a letter, and has up to 40 small letters, digits, - and _");
            }
            Role extended =
                    RoleFile.parse(path, repository.read(base, path).orElse("")).extended();
            return checked(new Persona(extended, name), repository, base);
        } catch (Refusal refusal) {
            return new ProjectRole(name, null, path, null, refusal.getMessage());
        }
    }

    private ProjectRole checked(Persona persona, GitRepository repository, String base) {
        try {
            RoleDefinition definition = Outfit.load(persona, repository, base).role();
            choice.check(persona, definition);
            return new ProjectRole(persona.code(), persona, persona.file(), definition, null);
        } catch (Refusal refusal) {
            return new ProjectRole(persona.code(), persona, persona.file(), null, refusal.getMessage());
        }
    }
}
