#include "sprites/formats/unsupported.h"

#include "common/writer.h"

#include <string.h>

enum { ANYWHERE = -1, SEARCHED_BYTES = 4096 };

// Bytes that mark a kind of file.
typedef struct FileSignature {
    int offset; // ANYWHERE means within the first SEARCHED_BYTES
    const char *text;
} FileSignature;

typedef struct UnsupportedKind {
    const char *title;
    const char *advice; // null for a video, which gets an ffmpeg command
    const char *extensions[12];
    FileSignature signatures[10];
} UnsupportedKind;

static const char AS_PNG[] = "save it as PNG";
static const char AS_FRAMES[] = "export it as PNG, or an animation as APNG or numbered PNG frames";
static const char AS_RENDERS[] = "render it to numbered PNG frames, and load their folder";
static const char AS_JSON[] = "export the sheet's data as JSON (hash or array), beside its image";

// The first kind that matches is taken, so a kind comes before a more general one.
static const UnsupportedKind KINDS[] = {
    {"an AVIF image", AS_FRAMES, {".avif"}, {{4, "ftypavi"}}},
    {"a HEIF image", AS_PNG, {".heic", ".heif"}, {{4, "ftyphe"}, {4, "ftypmif1"}}},
    {"a video",
     NULL,
     {".mp4", ".m4v", ".mov", ".webm", ".mkv", ".avi", ".ogv", ".wmv", ".flv", ".mpg", ".mpeg"},
     {{4, "ftyp"},
      {4, "moov"},
      {4, "mdat"},
      {4, "wide"},
      {0, "\x1a\x45\xdf\xa3"},
      {8, "AVI "},
      {28, "\x80theora"},
      {0, "\x30\x26\xb2\x75"},
      {0, "FLV\x01"}}},
    {"a Photoshop document (PSD)", AS_FRAMES, {".psd", ".psb"}, {{0, "8BPS"}}},
    {"a Krita document", AS_FRAMES, {".kra", ".krz"}, {{ANYWHERE, "application/x-krita"}}},
    {"an OpenRaster document", AS_PNG, {".ora"}, {{ANYWHERE, "image/openraster"}}},
    {"a GIMP document (XCF)", AS_FRAMES, {".xcf"}, {{0, "gimp xcf"}}},
    {"a Clip Studio document", AS_FRAMES, {".clip"}, {{0, "CSFCHUNK"}}},
    {"a Paint.NET document", AS_PNG, {".pdn"}, {{0, "PDN3"}}},
    {"a Procreate document", AS_FRAMES, {".procreate"}, {{0}}},
    {"a Pixelorama project", AS_FRAMES, {".pxo"}, {{0}}},
    {"a Blender file", AS_RENDERS, {".blend"}, {{0, "BLENDER"}}},
    {"a 3D model", AS_RENDERS, {".glb", ".fbx"}, {{0, "glTF"}, {0, "Kaydara FBX"}}},
    {"a DDS texture", AS_PNG, {".dds"}, {{0, "DDS "}}},
    {"a KTX texture", AS_PNG, {".ktx", ".ktx2"}, {{0, "\xabKTX"}}},
    {"a TIFF image", AS_PNG, {".tif", ".tiff"}, {{0, "II*"}}},
    {"an OpenEXR image", AS_PNG, {".exr"}, {{0, "\x76\x2f\x31\x01"}}},
    {"a JPEG XL image", AS_FRAMES, {".jxl"}, {{0, "\xff\x0a"}, {4, "JXL "}}},
    {"a QOI image", AS_PNG, {".qoi"}, {{0, "qoif"}}},
    {"an XML atlas (Sparrow or Starling)", AS_JSON, {0}, {{ANYWHERE, "<TextureAtlas"}}},
    {"a plist atlas (Cocos2d)", AS_JSON, {".plist"}, {{ANYWHERE, "<plist"}, {0, "bplist0"}}},
    {"an SVG drawing",
     "export it as PNG, at the size that you need",
     {".svg", ".svgz"},
     {{ANYWHERE, "<!DOCTYPE svg"}, {0, "<svg"}, {ANYWHERE, "\n<svg"}, {ANYWHERE, "?><svg"}}},
    {"an XML file", "if it is an atlas, export it as JSON (hash or array)", {".xml"}, {{0}}},
    {"a Spine or libGDX atlas",
     "export the animation as numbered PNG frames, or the sheet's data as JSON (hash or array)",
     {".atlas", ".atlas.txt"},
     {{ANYWHERE, ".png\nsize:"}, {ANYWHERE, ".png\r\nsize:"}, {ANYWHERE, ".png\n\tsize:"}}},
    {"a Spine skeleton", AS_RENDERS, {".spine", ".skel"}, {{0}}},
    {"a Godot resource",
     "load its image with a \"sheet\" setting, or export the sheet's data as JSON (hash or array)",
     {".tres"},
     {{ANYWHERE, "[gd_resource"}, {ANYWHERE, "[gd_scene"}}},
    {"a .lmp file that is cut short or holds no Quake picture",
     "a palette belongs in the \"palette\" setting, and Doom's lumps are loaded by their prefix",
     {".lmp"},
     {{0}}},
};

static bool has_signature(const Reader *file, FileSignature signature) {
    if (signature.offset != ANYWHERE)
        return reader_has(file, (size_t)signature.offset, signature.text);
    for (size_t offset = 0; offset < MIN(file->size, SEARCHED_BYTES); offset++)
        if (reader_has(file, offset, signature.text))
            return true;
    return false;
}

static const UnsupportedKind *kind_by_content(const Reader *file) {
    for (const UnsupportedKind *kind = KINDS; kind < KINDS + COUNT_OF(KINDS); kind++)
        for (size_t i = 0; i < COUNT_OF(kind->signatures) && kind->signatures[i].text; i++)
            if (has_signature(file, kind->signatures[i]))
                return kind;
    return NULL;
}

static const UnsupportedKind *kind_by_name(const char *name) {
    for (const UnsupportedKind *kind = KINDS; kind < KINDS + COUNT_OF(KINDS); kind++)
        for (size_t i = 0; i < COUNT_OF(kind->extensions) && kind->extensions[i]; i++)
            if (text_ends_with_nocase(name, kind->extensions[i]))
                return kind;
    return NULL;
}

bool has_unsupported_extension(const char *name) {
    return kind_by_name(name) != NULL;
}

// Writes the first `length` bytes of a file's name and then `extension`, as one word of a shell
// command. The "file:" prefix stops ffmpeg from taking a name for an option or a protocol.
static void write_file_argument(Writer *command, const char *name, size_t length,
                                const char *extension) {
    static const char PLAIN[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:";
    const char *quote = name[strspn(name, PLAIN)] ? "'" : "";
    write_format(command, "%s%s", quote, *name == '-' || strchr(name, ':') ? "file:" : "");
    for (size_t i = 0; i < length; i++) {
        if (name[i] == '\'')
            write_text(command, "'\\''");
        else
            write_u8(command, (uint8_t)name[i]);
    }
    write_format(command, "%s%s", extension, quote);
}

// ffmpeg's own decoders drop the alpha channel of a WebM video, and libvpx keeps it.
static const char *decoder_option(const Reader *file) {
    static const FileSignature ALPHA_MODE = {ANYWHERE, "\x53\xc0\x81\x01"};
    if (!has_signature(file, ALPHA_MODE))
        return "";
    return has_signature(file, (FileSignature){ANYWHERE, "V_VP9"})   ? "-c:v libvpx-vp9 "
           : has_signature(file, (FileSignature){ANYWHERE, "V_VP8"}) ? "-c:v libvpx "
                                                                     : "";
}

// The length, rate and height in the command keep any usual video well within the limits.
static void write_video_advice(Writer *advice, const Reader *file, const char *name) {
    const char *dot = strrchr(text_base_name(name), '.');
    const size_t length = strlen(name), stem = dot ? (size_t)(dot - name) : length;
    write_format(advice, "make an APNG of its first 10 seconds with: ffmpeg %s-i ",
                 decoder_option(file));
    write_file_argument(advice, name, length, "");
    write_text(advice, " -t 10 -vf \"fps=20,scale=-1:'min(256,ih)'\" -plays 0 ");
    write_file_argument(advice, name, stem,
                        text_ends_with_nocase(name, ".apng") ? "-new.apng" : ".apng");
}

static void explain_video(const Reader *file, const char *name, Report *report) {
    static const char START[] = "this is a video, which wisp does not read; ";
    Writer advice = {0};
    write_video_advice(&advice, file, name);
    if (sizeof START + advice.size > sizeof report->cause) { // half a command would be of no use
        advice.size = 0;
        write_video_advice(&advice, file, "VIDEO");
    }
    if (advice.failed)
        report_no_memory(report);
    else
        report_fail(report, WISP_ERROR_FORMAT, "%s%s", START, writer_text(&advice));
    writer_free(&advice);
}

bool explain_unsupported(const Reader *file, const char *name, Report *report) {
    const UnsupportedKind *kind = kind_by_content(file);
    if (!kind)
        kind = kind_by_name(name);
    if (kind && kind->advice)
        report_fail(report, WISP_ERROR_FORMAT, "this is %s, which wisp does not read; %s",
                    kind->title, kind->advice);
    else if (kind)
        explain_video(file, name, report);
    return kind != NULL;
}
