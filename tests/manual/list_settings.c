// Prints each setting as "key: help".
#include <stdio.h>
#include <wisp/sprite.h>

int main(void) {
    const char *key, *help;
    for (uint32_t i = 0; wisp_describe_setting(i, &key, &help); i++)
        printf("%s: %s\n", key, help);
    return 0;
}
