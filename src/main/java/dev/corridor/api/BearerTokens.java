package dev.corridor.api;

import dev.corridor.control.Role;
import dev.corridor.control.User;
import dev.corridor.control.Users;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.authority.SimpleGrantedAuthority;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.web.filter.OncePerRequestFilter;

/** Knows a caller by {@code Authorization: Bearer}. */
final class BearerTokens extends OncePerRequestFilter {
    static final String USER = "corridor.user";
    private static final String SCHEME = "Bearer ";

    private final Users users;

    BearerTokens(Users users) {
        this.users = users;
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        String header = request.getHeader("Authorization");
        if (header != null && header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
            users.holding(header.substring(SCHEME.length()).strip()).ifPresent(user -> signIn(request, user));
        }
        chain.doFilter(request, response);
    }

    private static void signIn(HttpServletRequest request, User user) {
        request.setAttribute(USER, user);
        List<SimpleGrantedAuthority> roles = Stream.of(Role.values())
                .filter(user::may)
                .map(role -> new SimpleGrantedAuthority(role.name()))
                .toList();
        SecurityContextHolder.getContext()
                .setAuthentication(UsernamePasswordAuthenticationToken.authenticated(user.name(), null, roles));
    }
}
