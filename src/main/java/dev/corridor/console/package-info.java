/** The operators' pages. They show and ask; every rule is in the code that the API calls too. */
package dev.corridor.console;
