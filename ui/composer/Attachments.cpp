#include "ui/composer/Attachments.h"

#include "core/changes/FileState.h"
#include "core/changes/TextFile.h"
#include "core/conversation/ImageForModel.h"
#include "core/platform/Files.h"

#include <QCoreApplication>
#include <QDir>
#include <QImage>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxTextLength = 1 << 20;

class Attachments
{
    Q_DECLARE_TR_FUNCTIONS(Attachments)
};

std::unexpected<Error> refuse(ErrorKind kind, const QString &name, const QString &cause)
{
    return fail(kind, Attachments::tr("%1 was not attached. %2").arg(name, cause));
}

} // namespace

Result<Attachment> attachFile(const QString &path)
{
    const QString name = QDir(path).dirName();
    const auto bytes = readRegularFile(path, maxFileBytes);
    if (!bytes) {
        const ErrorKind kind = bytes.error().kind;
        return refuse(kind, name,
                      kind == ErrorKind::TooLarge ? Attachments::tr("It is larger than 32 MiB.")
                          : kind == ErrorKind::NotAFile
                          ? Attachments::tr("It is no plain file. Name a folder in your message instead.")
                          : bytes.error().message);
    }
    return attachBytes(name, *bytes);
}

Result<Attachment> attachBytes(const QString &name, const QByteArray &bytes)
{
    const auto image = imageForModel(bytes);
    if (image)
        return Attachment{name, image->image};
    if (image.error().kind != ErrorKind::NotFound)
        return refuse(image.error().kind, name, Attachments::tr("The image is damaged or too large."));

    const auto file = TextFile::decode(bytes);
    if (!file || bytes.startsWith("%PDF-"))
        return refuse(ErrorKind::NotText, name,
                      Attachments::tr("It is neither text nor a PNG, JPEG, GIF or WebP image."));
    if (!file->content().isValidUtf8())
        return refuse(
            ErrorKind::NotText, name,
            Attachments::tr("It is not UTF-8, and does not name its encoding. Save it as UTF-8 first."));
    return attachText(name, QString::fromUtf8(file->content()));
}

Result<Attachment> attachImage(const QString &name, const QImage &image)
{
    if (image.isNull())
        return refuse(ErrorKind::InvalidInput, name, Attachments::tr("The image is damaged or too large."));
    return Attachment{name, imageForModel(image, true).image};
}

Result<Attachment> attachText(const QString &name, const QString &text)
{
    if (text.size() > maxTextLength)
        return refuse(
            ErrorKind::TooLarge, name,
            Attachments::tr("It has over a million characters. Name the file in your message, and the "
                            "model reads what it needs."));
    return Attachment{name, Text{QString(text).replace(u"\r\n"_s, u"\n"_s)}};
}

} // namespace systole
