#include "core/sandbox/ServerProtocol.h"

#include <algorithm>

namespace systole::server {
namespace {

// A request is a series of fields, each of which ends in NUL. A list begins with its length.

/// A NUL in `text` ends the field, as it would end the string for a system call.
void addField(std::string &bytes, std::string_view text)
{
    bytes.append(text.substr(0, text.find('\0'))).push_back('\0');
}

void addList(std::string &bytes, const std::vector<std::string> &texts)
{
    addField(bytes, std::to_string(texts.size()));
    for (const std::string &text : texts)
        addField(bytes, text);
}

std::string takeField(std::string_view &bytes)
{
    std::string text(bytes.substr(0, bytes.find('\0')));
    bytes.remove_prefix(std::min(text.size() + 1, bytes.size()));
    return text;
}

std::vector<std::string> takeList(std::string_view &bytes)
{
    std::vector<std::string> texts(std::stoul(takeField(bytes)));
    std::ranges::generate(texts, [&bytes] { return takeField(bytes); });
    return texts;
}

} // namespace

std::string RunRequest::encode() const
{
    std::string bytes;
    for (const std::string &text : {workingFolder, overlayRoot, overlayDevice})
        addField(bytes, text);
    addList(bytes, arguments);
    addList(bytes, environment);
    for (const MountStep &mount : mounts) {
        addField(bytes, char(mount.kind) + mount.path);
        addField(bytes, mount.source);
    }
    return bytes;
}

RunRequest RunRequest::decode(std::string_view bytes)
{
    RunRequest request{takeField(bytes), takeField(bytes), takeField(bytes), takeList(bytes),
                       takeList(bytes)};
    while (!bytes.empty()) {
        const std::string target = takeField(bytes);
        request.mounts.push_back({MountStep::Kind(target.at(0)), target.substr(1), takeField(bytes)});
    }
    return request;
}

std::string OverlayRequest::encode() const
{
    std::string bytes;
    for (const std::string &text : {root, folder, std::string(isVolatile ? "volatile" : "")})
        addField(bytes, text);
    for (const std::string &layer : between)
        addField(bytes, layer);
    return bytes;
}

OverlayRequest OverlayRequest::decode(std::string_view bytes)
{
    OverlayRequest request{takeField(bytes), takeField(bytes), !takeField(bytes).empty()};
    while (!bytes.empty())
        request.between.push_back(takeField(bytes));
    return request;
}

} // namespace systole::server
