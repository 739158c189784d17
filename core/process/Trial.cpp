#include "core/process/Trial.h"

#include "core/base/NewId.h"
#include "core/platform/FileSignature.h"
#include "core/platform/Files.h"
#include "core/process/SessionSandbox.h"

#include <QFileInfo>
#include <QThreadPool>

namespace systole {

Result<TrialPtr> Trial::begin(SessionSandbox &sandbox, const QString &root, const OverlayPtr &draft)
{
    // Unmounting takes time, and so does deleting a dropped build.
    const auto removeLater = [](const Trial *ended) {
        QThreadPool::globalInstance()->start([ended] {
            const QString folder = ended->layers.folder;
            delete ended;
            removeTree(folder);
        });
    };
    std::shared_ptr<Trial> trial(
        new Trial{.layers = {root, sandbox.trialsFolder() + u'/' + newId(), true, draft},
                  .startNs = currentTimeNs()},
        removeLater);
    const auto overlay = sandbox.mountOverlay(trial->layers);
    if (!overlay)
        return fail(overlay);
    trial->overlay = *overlay;
    return trial;
}

bool Trial::isUntouched() const
{
    return QFileInfo(layers.upper()).isReadable() && namesInFolder(layers.upper()).isEmpty();
}

bool Trial::hasFolder(const QString &path) const
{
    return QFileInfo(overlay->files().nameOfTarget(path)).isDir();
}

} // namespace systole
