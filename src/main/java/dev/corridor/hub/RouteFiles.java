package dev.corridor.hub;

import static java.util.Objects.requireNonNullElse;

import dev.corridor.control.BadConfiguration;
import dev.corridor.control.Settings;
import dev.corridor.delivery.Link;
import dev.corridor.payment.Excerpt;
import dev.corridor.payment.Payload;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.FailedToCreateRouteException;
import org.apache.camel.FailedToStartRouteException;
import org.apache.camel.builder.TemplatedRouteBuilder;
import org.apache.camel.model.ModelCamelContext;
import org.apache.camel.model.ProcessorDefinitionHelper;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.ToDefinition;
import org.apache.camel.support.PatternHelper;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/** The YAML routes: the jar's, with those in {@code routes-dir} added, or in place of any of the same name. */
public final class RouteFiles {
    /** Other files refer to its error handling, so it is read first. */
    private static final String ERRORS = "errors.yaml";

    private final Settings settings;

    RouteFiles(Settings settings) {
        this.settings = settings;
    }

    /** The jar's files, by their path within {@code routes/}. */
    public static Map<String, Payload> shipped() throws IOException {
        Map<String, Payload> files = new TreeMap<>();
        for (Resource file : new PathMatchingResourcePatternResolver().getResources("classpath:routes/**/*.yaml")) {
            String url = file.getURL().toString();
            files.put(
                    url.substring(url.lastIndexOf("routes/") + "routes/".length()),
                    Payload.of(file.getContentAsByteArray()));
        }
        return files;
    }

    void loadInto(CamelContext camel) {
        Map<String, Payload> files = new TreeMap<>(
                Comparator.comparing((String name) -> !name.equals(ERRORS)).thenComparing(name -> name));
        try {
            files.putAll(shipped());
            files.putAll(own());
        } catch (IOException | UncheckedIOException e) {
            throw new BadConfiguration("corridor.routes-dir cannot be read: " + e);
        }
        Map<String, String> fileOfRoute = new HashMap<>();
        files.forEach((name, yaml) -> load(camel, name, yaml, fileOfRoute));
        for (String queue : settings.paymentQueues()) {
            instantiate(camel, "queue-intake", "intake-queue-" + queue, Map.of("queue", queue));
        }
        for (Link link : settings.links()) {
            for (Link.Call call : link.addresses().keySet()) {
                String id = "bank-" + link.correspondent() + "-" + call.label();
                instantiate(
                        camel,
                        link.transport(call) + "-correspondent",
                        id,
                        Map.of("name", link.correspondent(), "call", call.label()));
            }
            if (!link.replies().equals(settings.topics().reports())) {
                instantiate(
                        camel,
                        "jms-replies",
                        "replies-" + link.correspondent(),
                        Map.of(
                                "name",
                                link.correspondent(),
                                "queue",
                                link.replies(),
                                "banks",
                                String.join(",", settings.sharingRepliesWith(link.correspondent()))));
            }
        }
        if (settings.inboxDir() != null) {
            instantiate(
                    camel,
                    "file-intake",
                    "intake-files",
                    Map.of("folder", settings.inboxDir().path().toString()));
        }
        checkReferences((ModelCamelContext) camel);
    }

    /** Camel would find these faults only when a payment meets them, or not at all. */
    private void checkReferences(ModelCamelContext camel) {
        Set<String> consumed = camel.getRouteDefinitions().stream()
                .map(route -> endpointName(route.getEndpointUrl()))
                .collect(Collectors.toSet());
        for (Link link : settings.links()) {
            link.addresses().forEach((call, address) -> {
                if (address.startsWith("direct:") && !consumed.contains(address)) {
                    throw new BadConfiguration("corridor.correspondents." + link.correspondent() + "." + call.label()
                            + ": no route is from " + address);
                }
            });
        }
        for (RouteDefinition route : camel.getRouteDefinitions()) {
            String handling = route.getRouteConfigurationId();
            if (handling != null
                    && camel.getRouteConfigurationDefinitions().stream()
                            .noneMatch(known ->
                                    PatternHelper.matchPatterns(String.valueOf(known.getId()), handling.split(",")))) {
                throw new BadConfiguration("Route " + route.getId() + ": no routeConfiguration has the id " + handling);
            }
            for (ToDefinition to :
                    ProcessorDefinitionHelper.filterTypeInOutputs(route.getOutputs(), ToDefinition.class)) {
                String target = endpointName(to.getEndpointUri());
                if (target.matches("direct:[^{]*")
                        && !target.startsWith("direct:bank-")
                        && !consumed.contains(target)) {
                    throw new BadConfiguration("Route " + route.getId() + ": no route is from " + target);
                }
            }
        }
    }

    private static String endpointName(String uri) {
        return uri.replaceFirst("://", ":").replaceFirst("\\?.*", "");
    }

    /** Throws for a failure that is a route's fault. */
    static void blame(Throwable failure) {
        if (failure instanceof FailedToCreateRouteException e) {
            throw new BadConfiguration("Route " + e.getRouteId() + ": " + causeOf(e));
        }
        if (failure instanceof FailedToStartRouteException e) {
            throw new BadConfiguration("Route " + e.getRouteId() + ": " + causeOf(e));
        }
    }

    /** Editors' backups have other endings or hidden names. Kubernetes keeps a mounted file's versions in hidden folders. */
    private Map<String, Payload> own() throws IOException {
        Map<String, Payload> files = new HashMap<>();
        if (settings.routesDir() != null) {
            Path folder = settings.routesDir().path();
            try (Stream<Path> paths = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
                for (Path path : paths.filter(Files::isRegularFile).toList()) {
                    String name = folder.relativize(path).toString().replace(File.separatorChar, '/');
                    if (name.matches(".*\\.ya?ml") && !name.matches("(.*/)?\\..*")) {
                        files.put(name.replaceFirst("\\.yml$", ".yaml"), Payload.of(Files.readAllBytes(path)));
                    }
                }
            }
        }
        return files;
    }

    private static void load(CamelContext camel, String name, Payload yaml, Map<String, String> fileOfRoute) {
        try {
            PluginHelper.getRoutesLoader(camel).loadRoutes(ResourceHelper.fromBytes(name, yaml.bytes()));
        } catch (Exception e) {
            throw new BadConfiguration("Route file " + name + lineOf(e) + ": " + causeOf(e));
        }
        // Camel lets a later route silently replace an earlier one of the same id.
        for (var route : ((ModelCamelContext) camel).getRouteDefinitions()) {
            String file =
                    route.getResource() == null ? name : route.getResource().getLocation();
            String earlier = route.getId() == null ? null : fileOfRoute.putIfAbsent(route.getId(), file);
            if (earlier != null && !earlier.equals(file)) {
                throw new BadConfiguration(
                        "Route file " + name + ": the id " + route.getId() + " is also used in " + earlier);
            }
        }
    }

    private static void instantiate(CamelContext camel, String template, String id, Map<String, Object> parameters) {
        try {
            TemplatedRouteBuilder.builder(camel, template)
                    .routeId(id)
                    .parameters(parameters)
                    .add();
        } catch (RuntimeException e) {
            throw new BadConfiguration("Route template " + template + ": " + causeOf(e));
        }
    }

    private static String lineOf(Throwable failure) {
        String line = "";
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof MarkedYamlEngineException marked) {
                line = marked.getProblemMark()
                        .map(mark -> ", line " + (mark.getLine() + 1))
                        .orElse(line);
            }
        }
        return line;
    }

    private static String causeOf(Throwable failure) {
        Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
        String message = cause instanceof MarkedYamlEngineException marked ? marked.getProblem() : cause.getMessage();
        return Excerpt.of(requireNonNullElse(message, cause.toString()), 400);
    }
}
