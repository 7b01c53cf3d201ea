package dev.corridor.api;

import dev.corridor.control.Role;
import dev.corridor.control.Users;
import java.util.function.Supplier;
import org.springframework.http.HttpStatus;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.authentication.AnonymousAuthenticationFilter;
import org.springframework.security.web.authentication.HttpStatusEntryPoint;
import org.springframework.security.web.authentication.LoginUrlAuthenticationEntryPoint;
import org.springframework.security.web.csrf.CookieCsrfTokenRepository;
import org.springframework.security.web.csrf.CsrfTokenRequestAttributeHandler;
import org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher;
import org.springframework.security.web.util.matcher.AnyRequestMatcher;
import org.springframework.security.web.util.matcher.RequestMatcher;

/** Who may open which page. A person signs in with a password; a program may bring its token here too. */
public final class PageAccess {
    private static final RequestMatcher JOLOKIA = PathPatternRequestMatcher.pathPattern("/hawtio/jolokia/**");

    private PageAccess() {}

    public static SecurityFilterChain rules(HttpSecurity http, Supplier<Users> users) {
        // Hawtio sends the cookie back as a header, as it is, so it must be there before the first POST.
        CsrfTokenRequestAttributeHandler plainAndEager = new CsrfTokenRequestAttributeHandler();
        plainAndEager.setCsrfRequestAttributeName(null);
        Sessions sessions = new Sessions(users);
        return http.securityMatcher("/login", "/logout", "/default-ui.css", "/hawtio/**")
                .authorizeHttpRequests(requests -> requests
                        // Jolokia would run an operation on a GET, which no CSRF token guards.
                        .requestMatchers(request ->
                                JOLOKIA.matches(request) && !request.getMethod().equals("POST"))
                        .denyAll()
                        .anyRequest()
                        .hasAuthority(Role.ADMIN.name()))
                .authenticationProvider(sessions.passwords())
                .formLogin(login -> login.defaultSuccessUrl("/hawtio/"))
                .logout(Customizer.withDefaults())
                .exceptionHandling(refusals -> refusals.defaultAuthenticationEntryPointFor(
                                new HttpStatusEntryPoint(HttpStatus.UNAUTHORIZED), JOLOKIA)
                        .defaultAuthenticationEntryPointFor(
                                new LoginUrlAuthenticationEntryPoint("/login"), AnyRequestMatcher.INSTANCE)
                        .accessDeniedHandler((request, response, cause) -> new Problem(
                                        403, "Your roles do not allow this, or the page is out of date")
                                .write(response)))
                .csrf(csrf -> csrf.csrfTokenRepository(CookieCsrfTokenRepository.withHttpOnlyFalse())
                        .csrfTokenRequestHandler(plainAndEager)
                        // A browser never adds a bearer token by itself.
                        .ignoringRequestMatchers(
                                request -> BearerTokens.tokenOf(request).isPresent()))
                .addFilterBefore(sessions, AnonymousAuthenticationFilter.class)
                .addFilterBefore(new BearerTokens(users), AnonymousAuthenticationFilter.class)
                .build();
    }
}
