// Prints the manual's table of settings, as Markdown.
#include <stdio.h>
#include <string.h>
#include <wisp/sprite.h>

static void print_values(const wisp_setting_info *setting) {
    static const char *const words[] = {[WISP_SETTING_SWITCH] = "`true`, `false`",
                                        [WISP_SETTING_FILE] = "A file's name",
                                        [WISP_SETTING_LIST] = "A list",
                                        [WISP_SETTING_OBJECT] = "An object"};
    const char *number = setting->type == WISP_SETTING_INTEGER ? "A whole number" : "A number";
    if (setting->choices) {
        printf("%s", setting->type == WISP_SETTING_POINT  ? "A point, or "
                     : setting->type == WISP_SETTING_FILE ? "A file's name, or "
                                                          : "");
        for (size_t i = 0; setting->choices[i]; i++)
            printf("%s`%s`", i ? ", " : "", setting->choices[i]);
    } else if (words[setting->type])
        printf("%s", words[setting->type]);
    else if (setting->minimum > 0 && setting->minimum < 1e-6)
        printf("%s above 0", number);
    else if (setting->maximum >= INT32_MAX)
        printf("%s from %.0f", number, setting->minimum);
    else
        printf("%s from %g to %.0f", number, setting->minimum, setting->maximum);
}

// A help text may open with an example in JSON and a colon.
static void print_help(const char *help) {
    const char *end = *help == '[' ? strstr(help, "]: ") : strstr(help, "}: ");
    if (end)
        printf("`%.*s`%s", (int)(end + 1 - help), help, end + 1);
    else
        printf("%s", help);
}

int main(void) {
    printf("| Key | Takes | Default | Meaning |\n|---|---|---|---|\n");
    const wisp_setting_info *setting;
    for (uint32_t i = 0; (setting = wisp_get_setting_info(i)); i++) {
        printf("| `%s`%s | ", setting->key, setting->changes_pixels ? " †" : "");
        print_values(setting);
        if (setting->default_value)
            printf(" | `%s` | ", setting->default_value);
        else
            printf(" | | ");
        print_help(setting->help);
        printf(" |\n");
    }
    return 0;
}
