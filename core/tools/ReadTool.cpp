#include "core/tools/ReadTool.h"

#include "core/base/Async.h"
#include "core/base/Text.h"
#include "core/calls/NumberedLines.h"
#include "core/calls/SimilarPath.h"
#include "core/conversation/ImageForModel.h"
#include "core/tools/NotebookText.h"
#include "core/tools/PdfText.h"
#include "core/tools/Ripgrep.h"
#include "core/workspace/LegacyEncoding.h"

#include <QFileInfo>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int defaultLineLimit = 2000;
constexpr qsizetype maxOutputLength = 80'000;
constexpr qsizetype maxNamesakes = 5;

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

/// `content` is the text of `source.file`, as the model reads it.
ToolOutput showText(ReadRange source, const QByteArray &content, const LineRange &wanted, qsizetype maxLength)
{
    const NumberedLines lines = NumberedLines::of(content, wanted, maxLength);
    if (lines.shown.count == 0 && lines.totalLines > 0)
        return ToolOutput::failure(
            u"The offset is past the end: the file has %1."_s.arg(counted(lines.totalLines, u"line")));

    QString text = lines.totalLines == 0 ? u"The file is empty."_s : lines.text;
    if (lines.shown.end() < lines.totalLines)
        text += u"[Lines %1-%2 of %3. Go on with offset %4.]\n"_s.arg(lines.shown.start + 1)
                    .arg(lines.shown.end())
                    .arg(lines.totalLines)
                    .arg(lines.shown.end() + 1);
    if (!content.isValidUtf8())
        text +=
            u"[The file is not valid UTF-8. Bytes shown as \ufffd are kept by an edit that leaves them out.]\n"_s;
    source.lines = lines.hasCutLines ? LineRange() : lines.shown;
    return {.report = {.summary = ReadTool::tr("%n line(s)", nullptr, lines.shown.count)},
            .text = text,
            .readRange = source};
}

ToolOutput showPart(const ReadRange &source, const QByteArray &content, const LineRange &wanted,
                    qsizetype maxLength)
{
    const auto cells = source.path.endsWith(u".ipynb", Qt::CaseInsensitive)
        ? showNotebook(source, wanted, maxLength)
        : std::nullopt;
    ToolOutput part = cells ? *cells : showText(source, content, wanted, maxLength);
    part.shortenedTo = std::bind_front(showPart, source, content, wanted);
    return part;
}

ToolOutput showFile(const WorkspaceView &workspace, const QString &path, const FileStatus &status,
                    const QByteArray &bytes, const LineRange &wanted)
{
    if (isNamedAsImage(path)) {
        const auto image = imageForModel(bytes);
        if (image)
            return showImage(*image);
        if (image.error().kind != ErrorKind::NotFound)
            return ToolOutput::failure(image.error());
    }
    const auto file = TextFile::decode(bytes);
    if (!file)
        return ToolOutput::failure(u"%1 (%2) cannot be shown as text. %3"_s.arg(
            path, counted(bytes.size(), u"byte"), file.error().message));
    return showPart({path, *file, {}, status}, readableContent(path, *file, workspace), wanted,
                    maxOutputLength);
}

/// Adds the project's files that have the missing file's name to `problem`.
QFuture<ToolOutput> withNamesakes(const QString &problem, const ReadOnlyContext &context)
{
    ReadOnlyContext project = context;
    project.path = context.workspace.root();
    project.isHidden = [ending = u'/' + QFileInfo(context.path).fileName(), isHidden = context.isHidden](
                           const QString &path) { return !path.endsWith(ending) || isHidden(path); };
    return mapFuture(listFiles(project), context.owner, [problem](QStringList paths) {
        paths.sort();
        return ToolOutput::failure(paths.isEmpty() ? problem
                                                   : problem + u"\nFiles of that name: "_s
                                           + paths.mid(0, maxNamesakes).join(u", "));
    });
}

/// What is left to do on the session's thread, from which processes start.
using LastStep = std::function<QFuture<ToolOutput>()>;

LastStep read(const ReadOnlyContext &context, const LineRange &wanted, const PageRange &pages)
{
    const auto done = [](const ToolOutput &output) { return [output] { return readyFuture(output); }; };
    const FileStatus status = context.workspace.status(context.path);
    const auto bytes = context.workspace.read(context.path);
    if (bytes && bytes->startsWith("%PDF-"))
        return std::bind_front(showPdf, *bytes, pages, context);
    if (bytes)
        return done(showFile(context.workspace, context.path, status, *bytes, wanted));

    const auto &[kind, problem] = bytes.error();
    if (kind == ErrorKind::TooLarge)
        return done(ToolOutput::failure(problem + u" Use Grep, or a command such as head, to see a part."_s));
    if (kind != ErrorKind::NotFound)
        return done(ToolOutput::failure(problem));
    if (const QString hint = similarPathHint(context.path, context.workspace, context.isHidden);
        !hint.isEmpty())
        return done(ToolOutput::failure(problem + hint));
    return std::bind_front(withNamesakes, problem, context);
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
    const auto pages = PageRange::parse(input[u"pages"].toString());
    if (!pages)
        return fail(pages);
    const auto run = [wanted, pages = *pages](const ReadOnlyContext &context) {
        return chainFuture(QtConcurrent::run(&context.pool, [=] { return read(context, wanted, pages); }),
                           context.owner, [](const LastStep &step) { return step(); });
    };
    return Invocation{
        .action = Action::Kind::Read, .path = input[u"file_path"].toString(), .work = ReadOnlyWork{run}};
}

} // namespace systole
