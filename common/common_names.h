// Gives the names in common/ a prefix, so that they cannot clash with those of a host that compiles
// or links the library's sources. `make names` writes this file.
#ifndef COMMON_COMMON_NAMES_H
#define COMMON_COMMON_NAMES_H

// clang-format off
#define array_close_gap wisp__array_close_gap
#define array_grow wisp__array_grow
#define hash_bytes wisp__hash_bytes
#define hash_bytes_nocase wisp__hash_bytes_nocase
#define hash_digits wisp__hash_digits
#define hash_number wisp__hash_number
#define hash_text wisp__hash_text
#define index_change wisp__index_change
#define index_find wisp__index_find
#define index_find_next wisp__index_find_next
#define index_free wisp__index_free
#define index_push wisp__index_push
#define index_remove wisp__index_remove
#define json_blank_comments wisp__json_blank_comments
#define json_from_file wisp__json_from_file
#define memory_allocate wisp__memory_allocate
#define memory_free wisp__memory_free
#define memory_is_hosts wisp__memory_is_hosts
#define memory_resize wisp__memory_resize
#define memory_use_allocator wisp__memory_use_allocator
#define memory_zeroed wisp__memory_zeroed
#define suggestion_offer wisp__suggestion_offer
#define text_base_name wisp__text_base_name
#define text_compare_nocase wisp__text_compare_nocase
#define text_contains_nocase wisp__text_contains_nocase
#define text_copy wisp__text_copy
#define text_ends_with_nocase wisp__text_ends_with_nocase
#define text_equal_nocase wisp__text_equal_nocase
#define text_format wisp__text_format
#define text_format_list wisp__text_format_list
#define text_from_file wisp__text_from_file
#define text_next_character wisp__text_next_character
#define text_starts_with_nocase wisp__text_starts_with_nocase
#define write_bytes wisp__write_bytes
#define write_f32 wisp__write_f32
#define write_f64 wisp__write_f64
#define write_format wisp__write_format
#define write_text wisp__write_text
#define write_u16 wisp__write_u16
#define write_u16_be wisp__write_u16_be
#define write_u32 wisp__write_u32
#define write_u32_be wisp__write_u32_be
#define write_u64 wisp__write_u64
#define write_u8 wisp__write_u8
#define write_utf8 wisp__write_utf8
#define writer_free wisp__writer_free
#define writer_text wisp__writer_text
// clang-format on

#endif
