#include "sprites/formats/sheet_json.h"

#include <math.h>
#include <stdlib.h>

enum { LARGEST_NUMBER = 1 << 24 };

double sheet_number(const cJSON *object, const char *key, double fallback) {
    const cJSON *item = cJSON_GetObjectItem(object, key);
    double number = cJSON_GetNumberValue(item);
    char *end = NULL;
    if (cJSON_IsString(item))
        number = (double)strtol(item->valuestring, &end, 10);
    return fabs(number) <= LARGEST_NUMBER && (!end || (!*end && *item->valuestring)) ? number
                                                                                     : fallback;
}

const char *sheet_text(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
    return text ? text : "";
}

wisp_rect sheet_rect(const cJSON *object, const char *key, wisp_rect fallback) {
    const cJSON *rect = cJSON_GetObjectItem(object, key);
    if (!rect)
        return fallback;
    return (wisp_rect){(int32_t)sheet_number(rect, "x", -1), (int32_t)sheet_number(rect, "y", -1),
                       (int32_t)sheet_number(rect, "w", -1), (int32_t)sheet_number(rect, "h", -1)};
}
