#include "core/changes/Merge.h"

#include "core/changes/TextFile.h"

namespace systole {

std::optional<FileState> mergeStates(const FileState &base, const FileState &ours, const FileState &theirs)
{
    if (ours.matches(base))
        return theirs;
    if (theirs.matches(base) || theirs.matches(ours))
        return ours;
    if (ours.kind != base.kind || theirs.kind != base.kind || base.kind == FileState::Kind::Link)
        return std::nullopt;

    FileState merged{ours.kind, ours.bytes, theirs.mode && ours.mode == base.mode ? theirs.mode : ours.mode};
    if (ours.bytes == base.bytes) {
        merged.bytes = theirs.bytes;
    } else if (theirs.bytes != base.bytes && theirs.bytes != ours.bytes) {
        const auto baseText = TextFile::decode(base.bytes);
        const auto ourText = TextFile::decode(ours.bytes);
        const auto theirText = TextFile::decode(theirs.bytes);
        const auto text =
            baseText && ourText && theirText ? mergeFiles(*baseText, *ourText, *theirText) : std::nullopt;
        if (!text)
            return std::nullopt;
        merged.bytes = text->encode();
    }
    return merged;
}

} // namespace systole
