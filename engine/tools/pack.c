#include "engine/tools/pack.h"

#include "engine/base/numbers.h"
#include "engine/platform/disk.h"
#include "engine/tools/pack_archive.h"
#include "engine/tools/pack_check.h"
#include "engine/tools/pack_list.h"

static bool save_outputs(Pack *pack, const Writer *archive) {
    const ToolJob *job = pack->job;
    Writer header = constants_write(&pack->constants);
    const bool saved = (!job->flags->header || tool_check_writable(job, job->flags->header)) &&
                       tool_save(job, job->output, archive) &&
                       (!job->flags->header || tool_save(job, job->flags->header, &header));
    writer_free(&header);
    if (saved)
        log_print(job->log, "%s: %zu file%s with %zu sprite%s, %zu bytes", job->output,
                  pack->names.count, plural(pack->names.count), pack->sprite_count,
                  plural(pack->sprite_count), archive->size);
    return saved;
}

bool tool_pack_accepts(const Flags *flags) {
    const char *output = flags->files.items[2];
    if (!text_ends_with_nocase(output, ".pk3"))
        return usage_error("%s: pack writes a .pk3", output);
    return !flags->header || !is_archive_name(flags->header) ||
           usage_error("%s: --header names a C header, such as names.h", flags->header);
}

bool tool_pack(const ToolJob *job) {
    if (!disk_is_folder(job->input))
        return log_error(job->log, "%s: no such folder", job->input);
    Pack pack = {.job = job};
    pack_list(&pack);
    pack_check(&pack);
    if (pack.names.count == 0 && pack.fault_count == 0)
        pack_refuse(&pack, "", "there is nothing in it to pack");
    Writer archive = pack_archive(&pack);
    const bool packed = pack.fault_count == 0
                            ? save_outputs(&pack, &archive)
                            : log_error(job->log, "%s: not written, for %zu fault%s", job->output,
                                        pack.fault_count, plural(pack.fault_count));
    writer_free(&archive);
    pack_free(&pack);
    return packed;
}
