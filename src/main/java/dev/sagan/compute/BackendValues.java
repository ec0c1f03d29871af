package dev.sagan.compute;

import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Checks each value of a back end's set-up. Many become arguments of ssh or sbatch, so none may start with a hyphen. */
final class BackendValues {
    private static final int LONGEST = 500;
    private static final String NAME = "[a-z][a-z0-9_-]{0,39}";
    private static final String NAME_RULE =
            "Use up to 40 small letters, digits, hyphens and underscores, with a letter first.";
    private static final Set<String> SAGANS_SBATCH_OPTIONS = Set.of(
            "--array",
            "--chdir",
            "--cluster",
            "--clusters",
            "--error",
            "--job-name",
            "--output",
            "--test-only",
            "--time",
            "--wait",
            "--wrap");

    private BackendValues() {}

    static String name(String typed) {
        return matching(typed, NAME, "the name of a back end", NAME_RULE);
    }

    // What was typed is not repeated, in case it is the key.
    static String account(String typed) {
        if (!typed.matches(NAME)) {
            throw Refusal.invalid("That cannot be the name of an account. " + NAME_RULE);
        }
        return typed;
    }

    static String key(String typed) {
        if (!typed.matches("\\p{Graph}{8,8000}")) {
            throw Refusal.invalid("That is not an API key: one has at least 8 characters, and no spaces.");
        }
        return typed;
    }

    static String host(String typed) {
        return matching(
                typed,
                "(\\w[\\w.@-]*@)?(\\w[\\w.-]*|\\p{XDigit}*:\\p{XDigit}*:[\\p{XDigit}:]*)",
                "a host",
                "Give a name from ssh's config, or user@host. A port, key or jump host belongs in that config.");
    }

    static String folder(String typed) {
        String folder = typed.replaceFirst("^~/+", "").replaceFirst("(?<=.)/+$", "");
        if (folder.startsWith("~") || folder.contains("$")) {
            throw cannotBe(typed, "the folder", "No shell expands it, so write the path out.");
        }
        List<String> parts = List.of(folder.split("/", -1));
        if (parts.contains("..") || parts.stream().allMatch(part -> part.isEmpty() || part.equals("."))) {
            throw cannotBe(typed, "the folder", "Name one that is for Sagan alone, with no \"..\" in its path.");
        }
        return matching(folder, "[^-\\p{Cc}]\\P{Cc}*", "the folder", "Give a path on one line, with no hyphen first.");
    }

    static String file(String typed) {
        matching(typed, "/\\P{Cc}+", "a configuration file", "Give its full path on the server.");
        if (!Files.isRegularFile(Path.of(typed)) || !Files.isReadable(Path.of(typed))) {
            throw Refusal.invalid("The server cannot read " + typed + ". Give the path of a file on its own machine.");
        }
        return typed;
    }

    static String gpu(String typed) {
        return matching(
                typed,
                "\\d{1,3}|(GPU|MIG)-[\\w/-]+",
                "a GPU's id",
                "Give its index or UUID, as nvidia-smi -L lists it.");
    }

    static String slurmName(String typed) {
        return matching(
                typed, "\\w[\\w.,@+-]*", "a Slurm partition or account", "Give it as sinfo or sacctmgr lists it.");
    }

    static String sbatchOption(String typed) {
        matching(
                typed,
                "--[a-z][a-z-]*(=\\P{Cc}+)?",
                "an option of sbatch",
                "Give one at a time, in its long form: --mem=32G.");
        if (SAGANS_SBATCH_OPTIONS.contains(typed.split("=", 2)[0])) {
            throw cannotBe(
                    typed, "an option of sbatch here", "Sagan names, times and follows each job itself. Leave it out.");
        }
        return typed;
    }

    static String context(String typed) {
        return matching(typed, "[^-\\p{Cc}]\\P{Cc}*", "a context", "Give it as kubectl config get-contexts lists it.");
    }

    static String kubernetesName(String typed) {
        return matching(
                typed,
                "[a-z0-9]([a-z0-9.-]*[a-z0-9])?",
                "the name of a namespace, claim or storage class",
                "Kubernetes takes small letters, digits and hyphens.");
    }

    static String image(String typed) {
        return matching(typed, "\\w[\\w.:/@-]*", "an image", "Give one such as python:3.12.");
    }

    // What was typed is not repeated, in case it holds a password.
    static String apiUrl(String typed) {
        String local = "http://(localhost|127(\\.\\d{1,3}){3}|\\[::1])";
        if (typed.length() > LONGEST
                || !typed.matches("(https://\\w[\\w.-]*|" + local + ")(:\\d{1,5})?(/[\\w./~-]*)?")) {
            throw Refusal.invalid("The API's address must start with https://, as keys are sent to it, and hold no"
                    + " user, password or query. Only the server's own machine may be reached by http://.");
        }
        return typed.replaceFirst("/+$", "");
    }

    private static String matching(String typed, String pattern, String what, String fix) {
        if (typed.length() > LONGEST || !typed.matches(pattern)) {
            throw cannotBe(typed, what, fix);
        }
        return typed;
    }

    private static Refusal cannotBe(String typed, String what, String fix) {
        return Refusal.invalid(
                "\"" + Texts.cut(typed.replaceAll("\\p{Cc}", " "), 60) + "\" cannot be " + what + ". " + fix);
    }
}
