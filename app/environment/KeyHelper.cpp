#include "app/environment/KeyHelper.h"

#include "core/base/Async.h"

#include "core/platform/RunProcess.h"

#include <QCoreApplication>
#include <QDir>

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {
namespace {

class KeyHelperText
{
    Q_DECLARE_TR_FUNCTIONS(KeyHelper)
};

Result<QString> keyIn(const Result<ProcessOutput> &output)
{
    if (!output)
        return fail(output);
    // What a helper prints may hold the key, so no message quotes it.
    if (output->exitCode != 0)
        return fail(ErrorKind::Unavailable,
                    KeyHelperText::tr("the key helper ended with code %1; run it in a terminal to see why")
                        .arg(output->exitCode));
    QString key = QString::fromUtf8(output->standardOutput).trimmed();
    if (key.isEmpty() || key.contains(u'\n'))
        return fail(ErrorKind::Unavailable,
                    KeyHelperText::tr("the key helper must print one line, with the key alone"));
    return key;
}

} // namespace

QFuture<Result<QString>> runKeyHelper(const QString &command, QObject *owner)
{
    const ProcessSpec spec{u"/bin/bash"_s, {u"-c"_s, command}, QDir::homePath(), childEnvironment()};
    return mapFuture(runProcess(spec, {.maxOutputBytes = 1 << 20, .timeout = 30s, .watched = true}, owner),
                     owner, keyIn);
}

} // namespace systole
