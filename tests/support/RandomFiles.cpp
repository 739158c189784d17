#include "tests/support/RandomFiles.h"

using namespace Qt::StringLiterals;

namespace systole::testing {

QString randomFileCommand(QRandomGenerator &random)
{
    const QStringList paths{u"a"_s, u"b"_s, u"d"_s, u"d/a"_s, u"d/e"_s, u"d/e/'x y'"_s, u"文"_s};
    const QStringList forms{u"echo %3 >> %1"_s,
                            u"printf '\\0\\377%3' > %1"_s,
                            u"rm -rf %1"_s,
                            u"mkdir -p %1"_s,
                            u"mv %1 %2"_s,
                            u"ln -s nowhere/%3 %1"_s,
                            u"chmod 750 %1"_s,
                            u"chmod u+x,go-r %1"_s,
                            u"rm -r %1; mkdir %1"_s,
                            u"rm -r %1; touch %1"_s,
                            u"cp -r %1 t; mv t %2"_s,
                            u"rm -r %1; ln -s b %1"_s,
                            u"sed -i 1i%3 %1"_s,
                            u"printf 'a\\r\\n%3' >> %1"_s};
    const auto pick = [&random](const QStringList &from) { return from[random.bounded(from.size())]; };
    return pick(forms)
        .replace(u"%1"_s, pick(paths))
        .replace(u"%2"_s, pick(paths))
        .replace(u"%3"_s, QString::number(random.generate()));
}

QString listingOf(const Scratch &scratch)
{
    return scratch.shell(
        u"find . -name .git -prune -o -printf '%p %y %m %l\\n' -type f -exec md5sum {} + | sort"_s);
}

} // namespace systole::testing
