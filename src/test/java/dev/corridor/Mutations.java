package dev.corridor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Seeded damage to a good file. */
public final class Mutations {
    private static final List<String> AWKWARD = List.of(
            "",
            " ",
            "null",
            "true",
            "0",
            "-1",
            "1e999999999",
            "0.0000000000000000000001",
            "99999999999999999999",
            "2147483648",
            "[]",
            "{}",
            "[[1]]",
            "\"\"",
            "\u0000",
            "\\u0000",
            "\\ud800",
            "\u202e",
            "&#0;",
            "&x;",
            "<a/>",
            "${x}",
            "{{x}}",
            "%s",
            "*a",
            "!!binary x",
            "+999999999-12-31T23:59:59Z",
            "0000-00-00",
            "2027-02-30",
            "9999999999d",
            "-5s",
            "XXX",
            "x".repeat(5000));
    private static final Pattern TOKEN = Pattern.compile("\"[^\"]*\"|[\\w.:+-]+");

    private Mutations() {}

    public static byte[] of(String good, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        String text = good;
        for (int changes = 1 + random.nextInt(2); changes > 0; changes--) {
            List<MatchResult> tokens = TOKEN.matcher(text).results().toList();
            MatchResult token = tokens.get(random.nextInt(tokens.size()));
            String awkward = AWKWARD.get(random.nextInt(AWKWARD.size()));
            String other = switch (random.nextInt(4)) {
                case 0 -> tokens.get(random.nextInt(tokens.size())).group();
                case 1 -> token.group().startsWith("\"") ? '"' + awkward + '"' : token.group() + awkward;
                default -> awkward;
            };
            text = text.substring(0, token.start()) + other + text.substring(token.end());
        }
        byte[] bytes = text.getBytes(UTF_8);
        if (random.nextInt(10) == 0) {
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(256);
        }
        return random.nextInt(20) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes;
    }
}
