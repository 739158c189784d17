#include "core/tools/ReadTool.h"

#include "core/base/Text.h"
#include "core/calls/NumberedLines.h"
#include "core/conversation/ImageForModel.h"

#include <QFileInfo>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int defaultLineLimit = 2000;
constexpr qsizetype maxOutputLength = 80'000;

bool isNamedAsImage(const QString &path)
{
    static const QStringList suffixes{u"png"_s, u"jpg"_s, u"jpeg"_s, u"gif"_s, u"webp"_s};
    return suffixes.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

QString sizeText(QSize size)
{
    return u"%1×%2"_s.arg(size.width()).arg(size.height());
}

ToolOutput showImage(const ModelImage &image)
{
    QString text = u"An image of %1 pixels"_s.arg(sizeText(image.originalSize));
    if (image.size != image.originalSize)
        text += u", scaled down to %1"_s.arg(sizeText(image.size));
    return {
        .report = {.summary = sizeText(image.originalSize)}, .text = text + u'.', .images = {image.image}};
}

ToolOutput showText(const QString &path, const FileStatus &status, const TextFile &file,
                    const LineRange &wanted)
{
    const NumberedLines lines = NumberedLines::of(file.content(), wanted, maxOutputLength);
    if (lines.shown.count == 0 && lines.totalLines > 0)
        return ToolOutput::failure(
            u"The offset is past the end: the file has %1."_s.arg(counted(lines.totalLines, u"line")));

    QString text = lines.totalLines == 0 ? u"The file is empty."_s : lines.text;
    if (lines.shown.end() < lines.totalLines)
        text += u"[Lines %1-%2 of %3. Go on with offset %4.]\n"_s.arg(lines.shown.start + 1)
                    .arg(lines.shown.end())
                    .arg(lines.totalLines)
                    .arg(lines.shown.end() + 1);
    if (!file.content().isValidUtf8())
        text +=
            u"[The file is not valid UTF-8. Bytes shown as \ufffd are kept by an edit that leaves them out.]\n"_s;
    return {.report = {.summary = ReadTool::tr("%n line(s)", nullptr, lines.shown.count)},
            .text = text,
            .readRange = ReadRange{path, file, lines.hasCutLines ? LineRange() : lines.shown, status}};
}

ToolOutput read(const WorkspaceView &workspace, const QString &path, const LineRange &wanted)
{
    const FileStatus status = workspace.status(path);
    const auto bytes = workspace.read(path);
    if (!bytes) {
        const bool tooLarge = bytes.error().kind == ErrorKind::TooLarge;
        return ToolOutput::failure(
            bytes.error().message
            + (tooLarge ? u" Use Grep, or a command such as head, to see a part."_s : QString()));
    }
    if (isNamedAsImage(path)) {
        const auto image = imageForModel(*bytes);
        if (image)
            return showImage(*image);
        if (image.error().kind != ErrorKind::NotFound)
            return ToolOutput::failure(image.error());
    }
    const auto file = TextFile::decode(*bytes);
    if (!file)
        return ToolOutput::failure(u"%1 (%2) cannot be shown as text. %3"_s.arg(
            path, counted(bytes->size(), u"byte"), file.error().message));
    return showText(path, status, *file, wanted);
}

} // namespace

ReadTool::ReadTool()
    : BuiltInTool(u"Read"_s, ToolKind::Read)
{
}

Result<Invocation> ReadTool::prepare(const QJsonObject &input) const
{
    const LineRange wanted{std::max(0, input[u"offset"].toInt() - 1),
                           input[u"limit"].toInt(defaultLineLimit)};
    const auto run = [wanted](const ReadOnlyContext &context) {
        return QtConcurrent::run(&context.pool,
                                 [&workspace = context.workspace, path = context.path, wanted] {
                                     return read(workspace, path, wanted);
                                 });
    };
    return Invocation{
        .action = Action::Kind::Read, .path = input[u"file_path"].toString(), .work = ReadOnlyWork{run}};
}

} // namespace systole
