#include "sprites/formats/members.h"

#include "common/allocator.h"
#include "sprites/data/limits.h"

#include <assert.h>

bool members_add(Members *members, const char *name, Reader data, Report *report) {
    const size_t limit_mib = members->are_numbered_frames ? MAX_FRAMES_MIB : MAX_FILE_BYTES >> 20;
    if (data.size > (limit_mib << 20) - members->data.size)
        return report_fail(report, WISP_ERROR_LIMIT,
                           "its files together are over the limit of %zu MiB", limit_mib);
    const MemberOffsets offsets = {members->names.size, members->data.size, data.size};
    write_bytes(&members->names, name, strlen(name) + 1);
    write_bytes(&members->data, data.data, data.size);
    return (!members->names.failed && !members->data.failed &&
            ARRAY_PUSH(members->list, offsets)) ||
           report_no_memory(report);
}

Member members_get(const Members *members, size_t index) {
    assert(index < members->list.count);
    const MemberOffsets offsets = members->list.items[index];
    return (Member){writer_text(&members->names) + offsets.name,
                    reader_over(members->data.data + offsets.data, offsets.size)};
}

Hash members_hash(const Members *members) {
    Hash hash = {0};
    for (size_t i = 0; i < members->list.count; i++) {
        const Member member = members_get(members, i);
        hash = hash_bytes(hash_text(hash, member.name), member.data.data, member.data.size);
    }
    return hash;
}

void members_free(Members *members) {
    memory_free(members->list.items);
    writer_free(&members->names);
    writer_free(&members->data);
    *members = (Members){0};
}
